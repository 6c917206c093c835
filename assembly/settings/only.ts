import { Node } from "../document/node";
import { Finding } from "../findings/finding";
import { isOneOf } from "../text/strings";
import { Problems } from "./problems";
import { RuleNames } from "./rule-names";

/** Policies that share out the rules with the setting `only` report together what one policy would. */
export class Only {
  private readonly isListed: StaticArray<bool>;
  private readonly isNeeded: StaticArray<bool>;

  constructor(node: Node, names: RuleNames, problems: Problems) {
    this.isListed = new StaticArray<bool>(names.rules.length);
    this.isNeeded = new StaticArray<bool>(names.rules.length);
    problems.globsAt(node);
    const items = node.items();
    for (let i = 0; i < items.length; i++) {
      if (!items[i].isString()) continue;
      const indexes = names.resolve(items[i].text);
      if (indexes.length == 0) names.reportUnknown(problems, items[i], items[i].text);
      for (let j = 0; j < indexes.length; j++) this.add(indexes[j], names);
    }
  }

  lists(ruleIndex: i32): bool {
    return this.isListed[ruleIndex];
  }

  /** A rule that is not listed still runs if a listed one may have to give way to it. */
  needs(ruleIndex: i32): bool {
    return this.isNeeded[ruleIndex];
  }

  reported(findings: Finding[]): Finding[] {
    const kept: Finding[] = [];
    for (let i = 0; i < findings.length; i++) {
      if (this.lists(findings[i].ruleIndex)) kept.push(findings[i]);
    }
    return kept;
  }

  private add(index: i32, names: RuleNames): void {
    this.isListed[index] = true;
    this.isNeeded[index] = true;
    const rule = names.rules[index];
    for (let i = 0; i < names.rules.length; i++) {
      const rival = names.rules[i];
      if (rule.yieldsTo != "" && isOneOf(rival.name, rule.yieldsTo)) this.isNeeded[i] = true;
      if (rival.yieldsTo != "" && isOneOf(rule.name, rival.yieldsTo)) this.isNeeded[i] = true;
    }
  }
}
