import { Node } from "../document/node";
import { Patch } from "../document/patch";
import { including } from "../document/path";
import { Container } from "../kubernetes/container";
import { canonical, Grant, literal } from "./grant";
import { Rule, Severity } from "./rule";

export class Finding {
  helpText: string = "";
  patch: Patch | null = null;
  isFixSafe: bool = false;
  /** This is the JSON pointer of `node`, once the engine has kept the finding. */
  path: string = "";
  /** This says what tells it from the other findings of its rule at the same node. */
  detail: string = "";
  granted: Grant[] | null = null;
  amount: f64 = 0;
  reachesNode: bool = false;
  /** This says whether the rule has said what the fault is, so that neither the node's value nor the message stands in. */
  isDescribed: bool = false;
  /** This says whether the object had it before an update, or not. Both are false unless it was compared. */
  isOld: bool = false;
  isNew: bool = false;
  /** This says which of the object's ignore annotations covers it, or -1. */
  ignoredBy: i32 = -1;
  subject: Node;
  /** These findings on its subject gave way to it, and so are not reported. */
  yielded: Finding[] | null = null;
  restsOnOthers: bool;
  /** It accounts for the absence of these fields. */
  explained: Node[] | null = null;
  /** It rests on the absence of these fields. */
  lacked: Node[] | null = null;
  isFromCrd: bool = false;
  /** A rule's finding on one of these nodes would be about the same fault as this one, which is a CRD's. */
  related: Node[] | null = null;
  /** That finding is reported in its place. */
  successor: Finding | null = null;
  /** Filling in a variable could mend the fault. */
  restsOnVariable: bool = false;
  /** The rule has judged that this text is no secret, although its field may hold one. */
  harmlessText: string | null = null;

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

  /** This says what to do about it, starting with a verb. */
  help(text: string): Finding {
    this.helpText = text;
    return this;
  }

  /** This offers a fix after which the workload runs as before. */
  safeFix(patch: Patch): Finding {
    this.isFixSafe = true;
    return this.unsafeFix(patch);
  }

  /** This offers a fix that may change how the workload runs. */
  unsafeFix(patch: Patch): Finding {
    this.patch = patch;
    return this;
  }

  /** This names the container, for exemptions, where neither the rule's subject nor the node tells. */
  concerning(container: Container): Finding {
    this.container = container;
    return this;
  }

  /** This names what the finding is about, for `@yields-to`, where that is wider than its node. */
  about(subject: Node): Finding {
    this.subject = subject;
    return this;
  }

  /** This says that the place and `detail` tell the whole fault, whatever the node holds. */
  identifiedBy(detail: string = ""): Finding {
    this.detail = detail;
    this.isDescribed = true;
    return this;
  }

  /** This lists what the violation allows. An update may drop values, and add none. A star at either end is any text. */
  grants(name: string, values: string[]): Finding {
    return this.adding(new Grant(name, values));
  }

  /** This says that it grants the value of `field`. An update may remove that, and may neither set nor change it. */
  grantsValueOf(field: Node): Finding {
    const value = field.size > 0 ? canonical(field) : literal(field.scalar);
    return this.adding(new Grant(field.key, field.exists() ? [value] : [], field));
  }

  /** This says how grave it is. An update may lower `amount`, and never raise it. */
  measuring(amount: f64): Finding {
    this.amount = amount;
    this.isDescribed = true;
    return this;
  }

  /** This says that it opens the node, so that an update may give its containers no new mount, hook, exec probe or variable. */
  grantsNodeAccess(): Finding {
    this.reachesNode = true;
    return this;
  }

  private adding(grant: Grant): Finding {
    if (this.granted === null) this.granted = [];
    if (grant.values.length > 0) this.granted!.push(grant);
    this.isDescribed = true;
    return this;
  }

  /** This says that it rests on `holder` having none of `keys`, written `a|b`, which a stray field or an operator may explain. */
  lacking(holder: Node, keys: string): Finding {
    const names = keys.split("|");
    for (let i = 0; i < names.length; i++) this.lacked = including(this.lacked, holder.get(names[i]));
    return this;
  }

  /** A rule with `@consults` marks with this a finding that the object alone would not give. It never denies. */
  fromOthers(): Finding {
    this.restsOnOthers = true;
    return this;
  }

  /** This names a field whose absence this finding accounts for, so that it is not also reported as missing. */
  explaining(absent: Node): Finding {
    this.explained = including(this.explained, absent);
    return this;
  }

  /** The server sees a value only after its variables are filled in, so the engine lowers a fault that this could mend. */
  allowingForVariables(couldBeMended: bool): Finding {
    if (couldBeMended) this.restsOnVariable = true;
    return couldBeMended ? this.help("fill the variable in before checking") : this;
  }

  /** This lowers the severity, for a finding that is less certain than the rule's others. */
  atMost(severity: Severity): Finding {
    if (severity < this.severity) this.severity = severity;
    return this;
  }
}
