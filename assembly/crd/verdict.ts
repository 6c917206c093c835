import { Node } from "../document/node";
import { Severity } from "../engine/rule";
import { Fault } from "./fault";
import { Schema } from "./schema";
import { Value } from "./value";

/** A pattern or rule about which the host could not tell. */
export class Doubt {
  constructor(
    readonly node: Node,
    readonly text: string,
  ) {}
}

/** What one schema says about one value. */
export class Verdict {
  readonly faults: Fault[] = [];
  readonly doubts: Doubt[] = [];
  /** The `metadata` of embedded resources, which the built-in schema describes. */
  readonly embeddedMetadata: Node[] = [];
  private meant: Set<Schema> | null = null;

  /** A trial is of a branch of `anyOf` and its kin, whose faults may not count. */
  constructor(readonly isTrial: bool = false) {}

  /** Reports a fault of `value` at `node`. */
  add(value: Value, node: Node, message: string, help: string = ""): Fault {
    if (!this.isTrial) value.markFaulty();
    return this.remark(node, message, help);
  }

  /** Reports what does not keep the value's rules from being evaluated. */
  remark(node: Node, message: string, help: string): Fault {
    const fault = new Fault(node, message, help);
    this.faults.push(fault);
    return fault;
  }

  doubt(value: Value, expression: string, reason: string): void {
    this.doubts.push(new Doubt(value.place, `cannot evaluate ${expression}: ${reason}`));
  }

  /** Notes that an unknown field was meant to be this one, which then is not missing as well. */
  noteMeant(field: Schema): void {
    if (this.meant === null) this.meant = new Set<Schema>();
    this.meant!.add(field);
  }

  wasMeant(field: Schema): bool {
    return this.meant !== null && this.meant!.has(field);
  }

  get errors(): i32 {
    return this.faults.filter((fault) => fault.severity == Severity.Error).length;
  }
}
