/** Runs every module over every set, and joins the results. */
import { SEVERITIES } from "../runtime/catalogue.ts";
import { type CheckOptions, type ConfiguredPolicy, checkSet } from "./check-set.ts";
import type { InputSet } from "./inputs.ts";
import { type Finding, Results } from "./results.ts";

/** Of the findings that two modules or two sets give for one fault, keeps the most severe. */
function withoutRepeats(findings: Finding[]): Finding[] {
  const kept = new Map<string, Finding>();
  for (const finding of findings) {
    const { rule, file, line, column, message, path, object } = finding;
    const identity = JSON.stringify([rule, file, line, column, message, path, object]);
    const earlier = kept.get(identity);
    if (!earlier || SEVERITIES.indexOf(finding.severity) > SEVERITIES.indexOf(earlier.severity))
      kept.set(identity, finding);
  }
  return [...kept.values()];
}

export async function checkSets(
  policies: ConfiguredPolicy[],
  sets: InputSet[],
  options: CheckOptions,
): Promise<Results> {
  const total = new Results();
  const findings: Finding[][] = [];
  for (const set of sets) {
    for (const [index, policy] of policies.entries()) {
      const results = await checkSet(policy, set, options);
      findings.push(results.findings);
      total.hasFailed ||= results.hasFailed;
      // Every module reads the same input in the same way.
      if (index > 0) continue;
      total.errors = total.errors.concat(results.errors);
      total.skipped = total.skipped.concat(results.skipped);
      total.files += results.files;
      total.objects += results.objects;
    }
  }
  total.findings = findings.length === 1 ? (findings[0] as Finding[]) : withoutRepeats(findings.flat());
  return total;
}
