/** Checks a custom resource against the CRD that the run has for it. */
import { Report } from "../engine/report";
import { Resource } from "../kubernetes/resource";
import { GapCause } from "./gaps";
import { judge } from "./judge";
import { Verdict } from "./verdict";

/** Whether the run has a usable CRD for the object's kind. */
export function hasDefinition(resource: Resource): bool {
  const definitions = resource.definitions;
  const candidates = definitions !== null ? definitions.of(resource) : null;
  return candidates !== null && candidates.some((candidate) => candidate.flaw() === null);
}

/** Counts the object among those that no schema was applied to. */
export function noteMissingSchema(resource: Resource): void {
  const definitions = resource.definitions;
  if (definitions !== null) definitions.gaps.note(GapCause.NoSchema, resource, resource.root, "");
}

/** False if there is no CRD to check against. Of CRDs that differ, the one that finds the fewest errors counts. */
export function checkAgainstDefinition(resource: Resource, report: Report): bool {
  const definitions = resource.definitions;
  const candidates = definitions !== null ? definitions.of(resource) : null;
  if (candidates === null) return false;
  const gaps = definitions!.gaps;
  let best: Verdict | null = null;
  for (let i = 0; i < candidates.length && (best === null || best.errors > 0); i++) {
    const flaw = candidates[i].flaw();
    if (flaw !== null) {
      gaps.note(GapCause.UnusableDefinition, candidates[i].resource, flaw.node, flaw.message);
      continue;
    }
    const verdict = judge(resource, candidates[i]);
    if (best === null || verdict.errors < best.errors) best = verdict;
  }
  if (best === null) return false;

  for (let i = 0; i < best.doubts.length; i++)
    gaps.note(GapCause.Unevaluated, resource, best.doubts[i].node, best.doubts[i].text);
  for (let i = 0; i < best.faults.length; i++) {
    const fault = best.faults[i];
    report.add(fault.node, fault.message).help(fault.help).atMost(fault.severity).asFallback(fault.related);
  }
  return true;
}
