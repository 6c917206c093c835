import { Node } from "../document/node";
import { Rule } from "../findings/rule";
import { suggestion } from "../text/nearest";
import { quote } from "../text/strings";
import { Problems } from "./problems";

/** This finds the rules that settings name. Settings are read for every request, so this has to be quick. */
export class RuleNames {
  private readonly indexes: Map<string, i32> = new Map<string, i32>();

  constructor(readonly rules: Rule[]) {}

  indexOf(name: string): i32 {
    for (let i = this.indexes.size; i < this.rules.length; i++) this.indexes.set(this.rules[i].name, i);
    return this.indexes.has(name) ? this.indexes.get(name) : -1;
  }

  resolve(typed: string): i32[] {
    const own = this.indexOf(typed);
    if (own >= 0) return [own];
    const indexes: i32[] = [];
    for (let i = 0; i < this.rules.length; i++) {
      if (this.rules[i].hasAlias(typed)) indexes.push(i);
    }
    return indexes;
  }

  reportUnknown(problems: Problems, node: Node, typed: string): void {
    const names = this.rules.map<string>((rule) => rule.name);
    problems.add(node, `unknown rule ${quote(typed)}${suggestion(typed, names, " for this module")}`);
  }
}
