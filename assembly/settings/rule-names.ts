import { Node } from "../document/node";
import { Rule } from "../engine/rule";
import { suggestion } from "../text/nearest";
import { quote } from "../text/strings";
import { Problems } from "./problems";

/** The indexes of the rules that a name or an alias stands for. */
export function rulesNamed(rules: Rule[], typed: string): i32[] {
  for (let i = 0; i < rules.length; i++) {
    if (rules[i].name == typed) return [i];
  }
  const indexes: i32[] = [];
  for (let i = 0; i < rules.length; i++) {
    if (rules[i].hasAlias(typed)) indexes.push(i);
  }
  return indexes;
}

export function reportUnknownRule(problems: Problems, node: Node, typed: string, rules: Rule[]): void {
  const names = rules.map<string>((rule) => rule.name);
  problems.add(node, `unknown rule ${quote(typed)}${suggestion(typed, names, " for this module")}`);
}
