import { Node } from "../document/node";
import { Problem } from "../document/problem";
import { Report } from "../engine/report";
import { Finding } from "../findings/finding";
import { Severity } from "../findings/rule";
import { isVariable } from "../kubernetes/substitution";
import { Form } from "../schema/table";
import { nounOfForm, reportMissingField, reportWrongType } from "../schema/wording";
import { Value } from "./value";

const RATCHETS_SINCE = 30;

/** This holds what one schema says about one value. Its findings count only if that schema is the one that fits best. */
export class Verdict {
  readonly report: Report;
  /** These findings are about the rules that compare a value with its old one. */
  readonly transitions: Report;
  /** The host could not tell whether these patterns and rules hold. */
  readonly doubts: Problem[] = [];
  /** The built-in schema describes the `metadata` of embedded resources. */
  readonly embeddedMetadata: Node[] = [];
  /** This counts the faults for which the server refuses the object. */
  errors: i32 = 0;
  /** This counts the faults that the server lets stand in an update. */
  ratcheted: i32 = 0;
  /** No variable will be filled in, so each text is what the server gets. */
  isFinal: bool = false;
  /** The status is the cluster's, and so is missing from both versions. */
  dropsStatus: bool = false;
  private readonly insisted: Set<Finding> = new Set<Finding>();
  /** This stays true while filling in the object's variables could mend every fault. */
  couldBeMended: bool = true;

  /** A trial is of a branch of `anyOf` and its kin. Its messages only say why the branch does not fit. */
  constructor(
    report: Report,
    readonly isTrial: bool = false,
  ) {
    this.report = report.draft();
    this.transitions = report.draft();
  }

  get faults(): Finding[] {
    return this.report.findings;
  }

  /** This reports a fault of `value`, whose CEL rules then are not evaluated. */
  add(value: Value, message: string, help: string, couldBeMended: bool = false, node: Node = value.place): Finding {
    if (!this.isTrial) value.markFaulty();
    return this.remark(node, message, help, couldBeMended);
  }

  remark(node: Node, message: string, help: string, couldBeMended: bool = false): Finding {
    const isUncertain = couldBeMended || isVariable(node.text);
    if (!isUncertain) this.couldBeMended = false;
    return this.report.add(node, message).help(help).allowingForVariables(isUncertain);
  }

  addWrongType(value: Value, wanted: Form): void {
    const parent = value.parent;
    if (this.isTrial) this.add(value, `${value.label} must be ${nounOfForm(wanted)}`, "");
    else reportWrongType(this.reportOn(value), value.place, wanted, parent !== null && parent.schema.takesAnyKey());
    this.insistOnLast();
  }

  /** A server-side apply fails on this fault before the server compares the versions. */
  insistOnLast(): void {
    if (this.faults.length > 0) this.insisted.add(this.faults[this.faults.length - 1]);
  }

  /** This makes warnings of the faults from `first` on, which lie in a value that the update leaves as it is. */
  ratchet(first: i32): void {
    for (let i = first; this.report.kubernetesMinor >= RATCHETS_SINCE && i < this.faults.length; i++) {
      const fault = this.faults[i];
      if (this.insisted.has(fault)) continue;
      fault
        .atMost(Severity.Warning)
        .help(`${fault.helpText}; the server accepts it only as long as it does not change`);
      this.ratcheted++;
    }
  }

  addMissingField(map: Value, key: string): void {
    this.couldBeMended = false;
    reportMissingField(this.reportOn(map), map.place.get(key));
  }

  /** This gives the report for a fault of `value` that is worded as it is for built-in kinds. */
  reportOn(value: Value): Report {
    if (!this.isTrial) value.markFaulty();
    return this.report;
  }

  doubt(value: Value, expression: string, reason: string): void {
    this.doubts.push(new Problem(value.place, `cannot evaluate ${expression}: ${reason}`));
  }
}
