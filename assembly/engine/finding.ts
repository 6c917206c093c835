import { Node } from "../document/node";
import { Patch } from "../document/patch";
import { Container } from "../kubernetes/container";
import { Rule, Severity } from "./rule";

export class Finding {
  helpText: string = "";
  patch: Patch | null = null;
  isFixSafe: bool = false;
  /** The JSON pointer of `node`, once the engine has kept the finding. */
  path: string = "";
  /** What tells it from the other findings of its rule at the same node. */
  detail: string = "";
  /** At admission: whether the object had it before this update. */
  isOld: bool = false;
  /** Which of the object's ignore annotations covers it, or -1. */
  ignoredBy: i32 = -1;
  subject: Node;
  restsOnOthers: bool;
  explained: Node | null = null;
  fallbackFor: Node[] | null = null;
  /** Where the fields `lacked` were looked for, if the finding rests on their absence. */
  lackedIn: Node | null = null;
  lacked: string = "";

  constructor(
    readonly rule: Rule,
    readonly ruleIndex: i32,
    public severity: Severity,
    readonly node: Node,
    public message: string,
    public container: Container | null,
  ) {
    this.subject = node;
    this.restsOnOthers = rule.needsOthers;
  }

  /** What to do about it. Starts with a verb. */
  help(text: string): Finding {
    this.helpText = text;
    return this;
  }

  /** A remedy after which the workload runs as before. */
  safeFix(patch: Patch): Finding {
    this.isFixSafe = true;
    return this.unsafeFix(patch);
  }

  /** A remedy that may change how the workload runs. */
  unsafeFix(patch: Patch): Finding {
    this.patch = patch;
    return this;
  }

  /** Names the container, for exemptions, where neither the rule's subject nor the node tells. */
  concerning(container: Container): Finding {
    this.container = container;
    return this;
  }

  /** Names what the finding is about, for `@yields-to`, where that is wider than its node. */
  about(subject: Node): Finding {
    this.subject = subject;
    return this;
  }

  /** Says that it rests on `holder` having none of `keys`, written `a|b`, which a stray field or an operator may explain. */
  lacking(holder: Node, keys: string): Finding {
    this.lackedIn = holder;
    this.lacked = keys;
    return this;
  }

  /** In a rule with `@consults`, marks a finding that the object alone would not give. It never denies. */
  fromOthers(): Finding {
    this.restsOnOthers = true;
    return this;
  }

  /** Names a field whose absence this finding accounts for, so that it is not also reported as missing. */
  explaining(absent: Node): Finding {
    this.explained = absent;
    return this;
  }

  /** Marks a fault that a CRD proves, and that another rule may word better: at its node, or at one of `related`. */
  asFallback(related: Node[]): Finding {
    this.fallbackFor = related;
    return this;
  }

  /** Stands in for `other`. An unknown field may be new to us, but not if a required one is missing in its stead. */
  absorb(other: Finding): void {
    this.severity = max(this.severity, other.severity);
  }

  /** Lowers the severity, for a finding that is less certain than the rule's others. */
  atMost(severity: Severity): Finding {
    if (severity < this.severity) this.severity = severity;
    return this;
  }
}
