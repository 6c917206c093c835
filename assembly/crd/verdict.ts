import { Node } from "../document/node";
import { Problem } from "../document/problem";
import { Report } from "../engine/report";
import { Finding } from "../findings/finding";
import { isVariable } from "../kubernetes/substitution";
import { Form } from "../schema/table";
import { nounOfForm, reportMissingField, reportWrongType } from "../schema/wording";
import { Value } from "./value";

/** This holds what one schema says about one value. Its findings count only if that schema is the one that fits best. */
export class Verdict {
  readonly report: Report;
  /** The host could not tell whether these patterns and rules hold. */
  readonly doubts: Problem[] = [];
  /** The built-in schema describes the `metadata` of embedded resources. */
  readonly embeddedMetadata: Node[] = [];
  /** This counts the faults for which the server refuses the object. */
  errors: i32 = 0;
  /** This stays true while filling in the object's variables could mend every fault. */
  couldBeMended: bool = true;

  /** A trial is of a branch of `anyOf` and its kin. Its messages only say why the branch does not fit. */
  constructor(
    report: Report,
    readonly isTrial: bool = false,
  ) {
    this.report = report.draft();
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
