import { Rule, RuleSet } from "../findings/rule";
import { Resource } from "../kubernetes/resource";
import { Report } from "./report";

/** This is a kind that the module's metadata lets it read at admission. */
export class ReadableKind {
  constructor(
    /** The name is written as in `@reads`. */
    readonly name: string,
    readonly apiVersion: string,
    readonly kind: string,
    readonly isNamespaced: bool,
    readonly isWorkload: bool,
  ) {}

  answersTo(asked: string): bool {
    return asked == this.name || (this.isWorkload && asked == "workloads");
  }
}

/** This is what a module is made of. The compiler driver writes one for each folder of policies/. */
export class Policy extends RuleSet {
  constructor(
    readonly name: string,
    rules: Rule[],
    defaultSettings: string,
    readonly readableKinds: () => ReadableKind[],
    /** This calls each rule that applies to the resource. */
    readonly runRules: (resource: Resource, report: Report) => void,
  ) {
    super(rules, defaultSettings);
  }
}

/** This is a rule with `@scale`, and one of the kinds whose `scale` subresource it judges. */
export class ScaleRule {
  constructor(
    readonly ruleIndex: i32,
    readonly group: string,
    readonly plural: string,
    readonly kind: string,
  ) {}
}

/** This is the policy of a module that is built with `JUDGES_SCALE`. Other modules spend no bytes on it. */
export class ScalePolicy extends Policy {
  scaleRules: () => ScaleRule[] = () => [];
}
