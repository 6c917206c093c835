/** Runs every module over every set, and joins the results. */

import type { InputSet } from "../input/inputs.ts";
import { SEVERITIES } from "../runtime/catalogue.ts";
import { type CheckOptions, type ConfiguredPolicy, checkWith } from "./check-set.ts";
import { addGapsOf } from "./crd/gaps.ts";
import type { Finding, Results } from "./results.ts";

/** Of the findings that two modules or two sets give for one fault, keeps the most severe. */
function withoutRepeats<T extends Finding>(findings: T[]): T[] {
  const kept = new Map<string, T>();
  for (const finding of findings) {
    const { rule, file, line, column, message, path, object } = finding;
    const identity = JSON.stringify([rule, file, line, column, finding.fault ?? [message, path, object]]);
    const earlier = kept.get(identity) ?? finding;
    const isGraver = SEVERITIES.indexOf(finding.severity) > SEVERITIES.indexOf(earlier.severity);
    const [first, second] = isGraver ? [finding, earlier] : [earlier, finding];
    first.renderings &&= [...new Set([...first.renderings, ...(second.renderings ?? [])])];
    first.fails ||= second.fails;
    kept.set(identity, first);
  }
  return [...kept.values()];
}

/** The checker of a module that is not one of the pack, which turns the module's failures into errors. */
interface Supervising {
  supervise?: typeof checkWith;
}

export async function checkSets(
  policies: ConfiguredPolicy[],
  sets: InputSet[],
  options: CheckOptions,
): Promise<Results> {
  const runs: Results[] = [];
  for (const policy of policies)
    runs.push(
      await ((policy.checker as Supervising).supervise?.(policy, sets, options) ?? checkWith(policy, sets, options)),
    );
  // Every module reads the same input in the same way, so all but the findings are the first one's.
  const total = runs[0] as Results;
  for (const later of runs.slice(1)) addGapsOf(later, total);
  if (runs.length > 1 || sets.length > 1) {
    total.findings = withoutRepeats(runs.flatMap(({ findings }) => findings));
    total.hidden = withoutRepeats(runs.flatMap(({ hidden }) => hidden));
    total.annotations = runs.flatMap(({ annotations }) => annotations);
    total.questions = runs.flatMap(({ questions }) => questions);
    total.rules = new Set(runs.flatMap(({ rules }) => [...rules]));
  }
  total.hasFailed = total.findings.some(({ fails }) => fails);
  return total;
}
