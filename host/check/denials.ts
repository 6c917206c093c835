/** Tells which hidden findings the cluster would deny all the same, by asking as `--admission` does. */
import { REJECTION } from "../foreign/verdict.ts";
import { checkSets } from "./check.ts";
import type { ConfiguredPolicy } from "./check-set.ts";
import type { Finding, HiddenFinding, Results } from "./results.ts";

function objectOf({ input, object }: Finding): string {
  return JSON.stringify([input?.file, object]);
}

function faultOf(finding: Finding): string {
  return JSON.stringify([objectOf(finding), finding.rule, finding.path, finding.message]);
}

export async function markDenied(results: Results, policies: ConfiguredPolicy[]): Promise<void> {
  const hidden = results.hidden.filter(({ fails }) => fails);
  if (hidden.length === 0) return;
  // A foreign policy was asked as the cluster asks it.
  const foreign = policies.filter(({ checker }) => checker.module.isForeign);
  const foreignNames = new Set(foreign.map(({ checker }) => checker.module.catalogue.policy));
  for (const { rule, stablePath, hiding } of hidden)
    hiding.isDenied ||= foreignNames.has(rule) && stablePath === REJECTION;
  const failing = hidden.filter(({ rule }) => !foreignNames.has(rule));
  if (failing.length === 0) return;
  // At admission each object is judged alone, so the other inputs are not needed.
  const inputs = [...new Set(failing.flatMap(({ input }) => input ?? []))];
  const atAdmission = policies
    .filter((policy) => !foreign.includes(policy))
    .map((policy) => {
      return { ...policy, options: JSON.stringify({ ...JSON.parse(policy.options), admission: true }) };
    });
  const { findings } = await checkSets(atAdmission, [inputs], { wantsExcerpt: () => false });

  const shown = new Set(results.findings.filter(({ fails }) => fails).map(faultOf));
  const byFault = new Map<string, HiddenFinding[]>();
  const byObject = new Map<string, HiddenFinding[]>();
  for (const finding of failing) {
    byFault.set(faultOf(finding), [...(byFault.get(faultOf(finding)) ?? []), finding]);
    if (!byObject.has(objectOf(finding))) byObject.set(objectOf(finding), [finding]);
  }
  for (const denial of findings.filter((finding) => finding.fails && !shown.has(faultOf(finding)))) {
    // The cluster may word a fault through another rule, where the one for files does not run.
    for (const { hiding } of byFault.get(faultOf(denial)) ?? byObject.get(objectOf(denial)) ?? [])
      hiding.isDenied = true;
  }
}
