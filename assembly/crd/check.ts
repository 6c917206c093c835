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

/** This counts the object among those that no schema was applied to. */
export function noteMissingSchema(resource: Resource): void {
  const definitions = resource.definitions;
  if (definitions !== null) definitions.gaps.note(GapCause.NoSchema, resource, resource.root, "");
}

/** This gives false if there is no CRD to check against. Of CRDs that differ, the one that finds the fewest errors counts. */
export function checkAgainstDefinition(resource: Resource, report: Report): bool {
  const definitions = resource.definitions;
  const candidates = definitions !== null ? definitions.of(resource) : null;
  if (candidates === null) return false;
  if (isEncrypted(resource)) return true;
  const gaps = definitions!.gaps;
  let best: Verdict | null = null;
  for (let i = 0; i < candidates.length && (best === null || best.errors > 0); i++) {
    const flaw = candidates[i].flaw;
    if (flaw !== null) {
      gaps.note(GapCause.UnusableDefinition, candidates[i].resource, flaw.node, flaw.message);
      continue;
    }
    const verdict = judge(resource, candidates[i], report);
    if (best === null || verdict.errors < best.errors) best = verdict;
  }
  if (best === null) return false;

  for (let i = 0; i < best.doubts.length; i++)
    gaps.note(GapCause.Unevaluated, resource, best.doubts[i].node, best.doubts[i].message);
  for (let i = 0; i < best.faults.length; i++) {
    best.faults[i].isFromCrd = true;
    report.findings.push(best.faults[i]);
  }
  for (let i = 0; i < best.embeddedMetadata.length; i++)
    new Walk(report, best.embeddedMetadata[i], objectMetaType()).run();
  checkBeyondDefinition(resource, report);
  return true;
}
