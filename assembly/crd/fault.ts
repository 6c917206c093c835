/** Faults become findings only once it is known which of several CRDs counts. */
import { Node } from "../document/node";
import { Finding } from "../engine/finding";
import { Report } from "../engine/report";
import { Severity } from "../engine/rule";
import { allowingForVariables, isVariable } from "../kubernetes/substitution";

export class Fault {
  severity: Severity = Severity.Error;
  /** The nodes on which another rule's finding would be about the same fault. */
  readonly related: Node[] = [];
  /** A field whose absence this fault accounts for. */
  explained: Node | null = null;
  /** Whether filling in the variables of the object could mend it. */
  couldBeMended: bool = false;
  /** What `wording` needs besides the node. */
  details: string[] = [];
  private wording: (report: Report, fault: Fault) => Finding = inOwnWords;

  constructor(
    readonly node: Node,
    readonly message: string,
    readonly help: string,
  ) {}

  /** For a fault that built-in kinds have too. `message` then serves only to say why a branch does not fit. */
  wordedBy(wording: (report: Report, fault: Fault) => Finding, details: string[] = []): void {
    this.wording = wording;
    this.details = details;
  }

  reportTo(report: Report): void {
    const finding = this.wording(report, this).atMost(this.severity).asFallback(this.related);
    const explained = this.explained;
    if (explained !== null) finding.explaining(explained);
  }
}

function inOwnWords(report: Report, fault: Fault): Finding {
  const couldBeMended = fault.couldBeMended || isVariable(fault.node.text);
  return allowingForVariables(report.add(fault.node, fault.message).help(fault.help), couldBeMended);
}
