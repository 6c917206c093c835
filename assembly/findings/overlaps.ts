/** This file keeps one finding for one fault, where several rules or schemas see it. */
import { Node } from "../document/node";
import { isKeyStandIn } from "../document/repeated";
import { isOneOf } from "../text/strings";
import { TextMap } from "../text/text-map";
import { Finding } from "./finding";

/** Under `@yields-to` the more severe finding wins, and the named rule's wins a tie. */
function yieldsTo(finding: Finding, rival: Finding): bool {
  // What an update brings must not pass behind what the object had.
  if (rival.subject !== finding.subject || rival.severity < finding.severity || (finding.isNew && rival.isOld))
    return false;
  if (isOneOf(rival.rule.name, finding.rule.yieldsTo)) return true;
  return rival.severity > finding.severity && isOneOf(finding.rule.name, rival.rule.yieldsTo);
}

/** A schema says only that the field is required, and not why. */
function isBareRequirement(finding: Finding): bool {
  const explained = finding.explained;
  return explained !== null && explained[0] === finding.node;
}

/** A rule says more than a schema does, and a CRD is more exact than the built-in schema of a pod. */
function isWordedBetterBy(finding: Finding, rival: Finding): bool {
  if (rival.rule === finding.rule)
    return rival.isFromCrd && !finding.isFromCrd && rival.path == finding.path && !isKeyStandIn(finding.node);
  if (rival.severity < finding.severity) return false;
  if (isBareRequirement(finding) && rival.path == finding.path) return true;
  return finding.isFromCrd && (rival.rule.repeatsApiServer || rival.rule.describesOperator);
}

/** This indexes findings by JSON pointer, since each read of a missing field makes a new node. */
class Rivals {
  private readonly byPointer: TextMap<Finding[]> = new TextMap<Finding[]>();
  /** These findings account for the absence of a field. */
  private readonly causes: Map<string, Finding> | null = READS_CRDS ? new Map<string, Finding>() : null;

  add(finding: Finding): void {
    this.addAt(finding.path, finding);
    if (finding.subject !== finding.node) this.addAt(finding.subject.pointer, finding);
    const explained = finding.explained;
    for (let i = 0; READS_CRDS && explained !== null && i < explained.length; i++) {
      const pointer = explained[i].pointer;
      if (!this.causes!.has(pointer) || !isBareRequirement(finding)) this.causes!.set(pointer, finding);
    }
  }

  /** This gives the finding that makes this one needless, if there is one. */
  successorOf(finding: Finding): Finding | null {
    let rival = this.find(finding.subject === finding.node ? finding.path : finding.subject.pointer, finding, yieldsTo);
    if (!READS_CRDS) return rival;
    if (rival === null) rival = this.find(finding.path, finding, isWordedBetterBy);
    const related = finding.related;
    for (let i = 0; rival === null && related !== null && i < related.length; i++)
      rival = this.find(related[i].pointer, finding, isWordedBetterBy);
    const lacked = finding.lacked;
    for (let i = 0; rival === null && lacked !== null && i < lacked.length; i++)
      rival = this.causeOf(lacked[i], finding);
    const isAboutAbsence = isBareRequirement(finding) || (!finding.node.exists() && finding.rule.repeatsApiServer);
    return rival === null && isAboutAbsence ? this.causeOf(finding.node, finding) : rival;
  }

  private addAt(pointer: string, finding: Finding): void {
    const known = this.byPointer.get(pointer);
    const rivals = known !== null ? known : this.byPointer.add(pointer, []);
    // One finding of each rule and severity is enough, and keeps the time linear.
    for (let i = 0; i < rivals.length; i++) {
      const rival = rivals[i];
      const isAlike = rival.rule === finding.rule && rival.severity == finding.severity;
      if (
        isAlike &&
        (rival.subject === finding.subject || !rival.subject.isWritten()) &&
        rival.isFromCrd == finding.isFromCrd
      )
        return;
    }
    rivals.push(finding);
  }

  private find(
    pointer: string,
    finding: Finding,
    givesWay: (finding: Finding, rival: Finding) => bool,
  ): Finding | null {
    const rivals = this.byPointer.get(pointer);
    for (let i = 0; rivals !== null && i < rivals.length; i++) {
      if (givesWay(finding, rivals[i]) && keptFor(rivals[i]) !== finding) return rivals[i];
    }
    return null;
  }

  /** This gives the finding that accounts for the field, or for a missing field above it. */
  private causeOf(field: Node, finding: Finding): Finding | null {
    const causes = this.causes!;
    for (let node = field; causes.size > 0 && node.parent !== null; node = node.parent!) {
      const pointer = node.pointer;
      const cause = causes.has(pointer) ? causes.get(pointer) : finding;
      const givesWay = isBareRequirement(cause) && cause.path == finding.path && isWordedBetterBy(cause, finding);
      if (!givesWay && keptFor(cause) !== finding) return cause;
      if (node.parent!.exists()) break;
    }
    return null;
  }
}

/** No finding gives way to one that leads back to it, so every fault keeps a finding. */
function keptFor(finding: Finding): Finding {
  return finding.successor !== null ? keptFor(finding.successor!) : finding;
}

export function withoutOverlaps(findings: Finding[]): Finding[] {
  if (
    findings.length < 2 ||
    !findings.some((finding) => finding.rule.yieldsTo.length > 0 || finding.isFromCrd || finding.explained !== null)
  )
    return findings;
  const rivals = new Rivals();
  for (let i = 0; i < findings.length; i++) rivals.add(findings[i]);
  for (let i = 0; i < findings.length; i++) findings[i].successor = rivals.successorOf(findings[i]);
  for (let i = 0; i < findings.length; i++) {
    const finding = findings[i];
    const kept = keptFor(finding);
    // An unknown field may be only a warning, but not if a required one is missing in its stead.
    kept.severity = max(kept.severity, finding.severity);
    if (kept === finding || kept.subject !== finding.subject) continue;
    if (kept.yielded === null) kept.yielded = [];
    kept.yielded!.push(finding);
  }
  return findings.filter((finding) => finding.successor === null);
}
