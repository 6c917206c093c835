/** Tells which hidden findings the cluster would deny all the same, by asking as `--admission` does. */

import { ADMISSION_POLICY_RULE } from "../model/catalogue.ts";
import { occurrenceOf } from "../model/identity.ts";
import type { Input } from "../model/input.ts";
import type { Finding, Results } from "../model/results.ts";
import { REJECTION } from "../model/results.ts";
import { groupedBy } from "../util/lists.ts";
import type { ConfiguredPolicy } from "./policies.ts";
import { evaluateAll, type Setup } from "./setup.ts";

function objectOf({ input, object }: Finding): string {
  return JSON.stringify([input?.file, object]);
}

/** A foreign policy, or one of the API server, was asked as the cluster asks it. Any other finding gives undefined. */
export function isForeignDenial(
  { rule, stablePath, fails, severity }: Finding,
  policies: ConfiguredPolicy[],
): boolean | undefined {
  if (rule === ADMISSION_POLICY_RULE) return severity === "error";
  const isForeign = policies.some(({ evaluator: { module } }) => module.isForeign && module.catalogue.policy === rule);
  return isForeign ? fails === true && stablePath === REJECTION : undefined;
}

/** Gives what the wardpack modules deny. At admission each object is judged alone, so no other input is needed. */
export async function denialsOf(inputs: Input[], { policies, reader }: Setup): Promise<Finding[]> {
  const atAdmission = policies
    .filter(({ evaluator }) => !evaluator.module.isForeign)
    .map((policy) => {
      return { ...policy, options: JSON.stringify({ ...JSON.parse(policy.options), admission: true }) };
    });
  if (inputs.length === 0 || atAdmission.length === 0) return [];
  const options = { wantsIdentities: true, reader };
  return (await evaluateAll(atAdmission, [[...new Set(inputs)]], options)).findings.filter(
    ({ fails, rule }) => fails && rule !== ADMISSION_POLICY_RULE,
  );
}

export async function markDenied(results: Pick<Results, "findings" | "hidden">, setup: Setup): Promise<void> {
  const { policies } = setup;
  // An audit has asked already, and admission lets an old violation stand.
  const hidden = results.hidden.filter(
    ({ fails, isDenied, isOld, age }) => fails && isDenied === undefined && !isOld && age !== "old",
  );
  for (const finding of hidden) finding.hiding.isDenied ||= isForeignDenial(finding, policies) === true;
  const failing = hidden.filter((finding) => isForeignDenial(finding, policies) === undefined);
  if (failing.length === 0) return;
  const inputs = failing.flatMap(({ input }) => input ?? []);
  const denials = await denialsOf(inputs, setup);

  const shown = new Set(results.findings.filter(({ fails }) => fails).map(occurrenceOf));
  const [byOccurrence, byObject] = [groupedBy(failing, occurrenceOf), groupedBy(failing, objectOf)];
  for (const denial of denials.filter((finding) => !shown.has(occurrenceOf(finding)))) {
    // The cluster may word a fault through another rule, where the one for files does not run.
    const causes = byOccurrence.get(occurrenceOf(denial)) ?? byObject.get(objectOf(denial))?.slice(0, 1);
    for (const { hiding } of causes ?? []) hiding.isDenied = true;
  }
}
