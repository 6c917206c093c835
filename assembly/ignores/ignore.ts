import { Node } from "../document/node";
import { Rule } from "../findings/rule";
import { Pod } from "../kubernetes/pod";

/** This is one name in an annotation that asks to ignore it. */
export class Ignore {
  isUsed: bool = false;
  /** This is the prefix of the aliases of the tool that it was written for, or "" for ours. */
  peer: string = "";
  /** This is the only container that it covers, or "". */
  container: string = "";

  constructor(
    readonly annotation: Node,
    /** This is the pod whose template has it, or null for the whole object. */
    readonly pod: Pod | null,
    /** A peer's blanket ignore has "". */
    readonly name: string,
    readonly reason: string,
  ) {}

  names(rule: Rule): bool {
    const name = this.name;
    return name == rule.name || name == rule.category || name == "all" || rule.hasAlias(name);
  }
}
