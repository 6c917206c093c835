/** This file checks a custom resource against the CRD that the run has for it. */
import { Report } from "../engine/report";
import { Resource } from "../kubernetes/resource";
import { GapCause } from "../kubernetes/schema-gaps";
import { checkBeyondDefinition, isEncrypted } from "../schema/built-in";
import { objectMetaType } from "../schema/table";
import { Walk } from "../schema/walk";
import { judge } from "./judge";
import { Verdict } from "./verdict";

/** This says whether the run has a usable CRD for the object's kind. */
export function hasDefinition(resource: Resource): bool {
  const definitions = resource.definitions;
  const candidates = definitions !== null ? definitions.of(resource) : null;
  return candidates !== null && candidates.some((candidate) => candidate.flaw === null);
}

/** This gives false if there is no CRD to check against. `previous` is the version that it updates, if there is one. */
export function checkAgainstDefinition(resource: Resource, previous: Resource | null, report: Report): bool {
  const definitions = resource.definitions;
  if (isEncrypted(resource)) return definitions !== null && definitions.of(resource) !== null;
  const verdict = bestVerdict(resource, previous, report);
  if (verdict === null) return false;
  adopt(verdict, resource, report);
  checkBeyondDefinition(resource, report);
  return true;
}

/** Of CRDs that differ, the one that finds the fewest errors counts. */
export function bestVerdict(resource: Resource, previous: Resource | null, report: Report): Verdict | null {
  const definitions = resource.definitions;
  const candidates = definitions !== null ? definitions.of(resource) : null;
  if (candidates === null) return null;
  const gaps = definitions!.gaps;
  let best: Verdict | null = null;
  for (let i = 0; i < candidates.length && (best === null || best.errors > 0); i++) {
    const flaw = candidates[i].flaw;
    if (flaw !== null) {
      gaps.note(GapCause.UnusableDefinition, candidates[i].resource, flaw.node, flaw.message);
      continue;
    }
    const verdict = judge(resource, previous, candidates[i], report);
    if (best === null || verdict.errors < best.errors) best = verdict;
  }
  return best;
}

export function noteDoubts(verdict: Verdict, resource: Resource): void {
  for (let i = 0; i < verdict.doubts.length; i++)
    resource.definitions!.gaps.note(GapCause.Unevaluated, resource, verdict.doubts[i].node, verdict.doubts[i].message);
}

/** This makes the verdict count. */
export function adopt(verdict: Verdict, resource: Resource, report: Report): void {
  noteDoubts(verdict, resource);
  for (let i = 0; i < verdict.faults.length; i++) {
    verdict.faults[i].isFromCrd = true;
    report.findings.push(verdict.faults[i]);
  }
  for (let i = 0; i < verdict.embeddedMetadata.length; i++)
    new Walk(report, verdict.embeddedMetadata[i], objectMetaType()).run();
}
