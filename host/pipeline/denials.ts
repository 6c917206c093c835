/** Tells which hidden findings the cluster would deny all the same, by asking as `--admission` does. */

import type { Input } from "../model/input.ts";
import type { Finding, HiddenFinding, Results } from "../model/results.ts";
import { REJECTION } from "../model/results.ts";
import type { ConfiguredPolicy } from "./policies.ts";
import { evaluateAll, type Setup } from "./setup.ts";

function objectOf({ input, object }: Finding): string {
  return JSON.stringify([input?.file, object]);
}

function faultOf(finding: Finding): string {
  return JSON.stringify([objectOf(finding), finding.rule, finding.path, finding.message]);
}

/** Undefined for a finding of a wardpack module. A foreign policy was asked as the cluster asks it. */
export function isForeignDenial(
  { rule, stablePath, fails }: Finding,
  policies: ConfiguredPolicy[],
): boolean | undefined {
  const isForeign = policies.some(({ evaluator: { module } }) => module.isForeign && module.catalogue.policy === rule);
  return isForeign ? fails === true && stablePath === REJECTION : undefined;
}

/** What the wardpack modules deny. At admission each object is judged alone, so no other input is needed. */
export async function denialsOf(inputs: Input[], { policies, reader }: Setup): Promise<Finding[]> {
  const atAdmission = policies
    .filter(({ evaluator }) => !evaluator.module.isForeign)
    .map((policy) => {
      return { ...policy, options: JSON.stringify({ ...JSON.parse(policy.options), admission: true }) };
    });
  if (inputs.length === 0 || atAdmission.length === 0) return [];
  const options = { wantsIdentities: true, reader };
  return (await evaluateAll(atAdmission, [[...new Set(inputs)]], options)).findings.filter(({ fails }) => fails);
}

export async function markDenied(results: Pick<Results, "findings" | "hidden">, setup: Setup): Promise<void> {
  const { policies } = setup;
  // An audit has asked already.
  const hidden = results.hidden.filter(({ fails, isDenied }) => fails && isDenied === undefined);
  for (const finding of hidden) finding.hiding.isDenied ||= isForeignDenial(finding, policies) === true;
  const failing = hidden.filter((finding) => isForeignDenial(finding, policies) === undefined);
  if (failing.length === 0) return;
  const inputs = failing.flatMap(({ input }) => input ?? []);
  const denials = await denialsOf(inputs, setup);

  const shown = new Set(results.findings.filter(({ fails }) => fails).map(faultOf));
  const byFault = new Map<string, HiddenFinding[]>();
  const byObject = new Map<string, HiddenFinding[]>();
  for (const finding of failing) {
    byFault.set(faultOf(finding), [...(byFault.get(faultOf(finding)) ?? []), finding]);
    if (!byObject.has(objectOf(finding))) byObject.set(objectOf(finding), [finding]);
  }
  for (const denial of denials.filter((finding) => !shown.has(faultOf(finding)))) {
    // The cluster may word a fault through another rule, where the one for files does not run.
    for (const { hiding } of byFault.get(faultOf(denial)) ?? byObject.get(objectOf(denial)) ?? [])
      hiding.isDenied = true;
  }
}
