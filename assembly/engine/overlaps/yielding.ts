/** `@yields-to`: two rules that see the same fault. */
import { Node } from "../../document/node";
import { isOneOf } from "../../text/strings";
import { Finding } from "../finding";

/** Where one rule yields to another, the more severe finding wins, and the other rule's wins a tie. */
function givesWay(finding: Finding, rival: Finding): bool {
  // What an update brings must not pass behind what the object had.
  if (rival.severity < finding.severity || (finding.isNew && rival.isOld)) return false;
  if (isOneOf(rival.rule.name, finding.rule.yieldsTo)) return true;
  return rival.severity > finding.severity && isOneOf(finding.rule.name, rival.rule.yieldsTo);
}

/** Drops each finding that gives way to another on the same subject. */
export function withoutYielding(findings: Finding[]): Finding[] {
  if (!findings.some((finding) => finding.rule.yieldsTo.length > 0)) return findings;
  const bySubject = new Map<Node, Finding[]>();
  for (let i = 0; i < findings.length; i++) {
    const finding = findings[i];
    if (!bySubject.has(finding.subject)) bySubject.set(finding.subject, []);
    // One finding of each rule and severity is enough to yield to, and keeps this linear.
    const rivals = bySubject.get(finding.subject);
    finding.yielded = rivals.length > 0 ? rivals[0].yielded : [];
    let isNew = true;
    for (let j = 0; j < rivals.length; j++) {
      if (rivals[j].rule === finding.rule && rivals[j].severity == finding.severity) isNew = false;
    }
    if (isNew) rivals.push(finding);
  }
  const kept: Finding[] = [];
  for (let i = 0; i < findings.length; i++) {
    const finding = findings[i];
    const rivals = bySubject.get(finding.subject);
    let yields = false;
    for (let j = 0; j < rivals.length; j++) {
      if (givesWay(finding, rivals[j])) yields = true;
    }
    (yields ? finding.yielded! : kept).push(finding);
  }
  return kept;
}
