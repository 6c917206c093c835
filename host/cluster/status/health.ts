/** Judges the health of one object, after kstatus in kubernetes-sigs/cli-utils. */

import { qualifiedKind } from "../../util/api-version.ts";
import { isMap, listAt, numberAt, valueAt } from "../../util/values.ts";
import type { LiveObject } from "../client/client.ts";
import { condition, explanation } from "../client/fields.ts";
import { byConventions, isEmpty, reportsReadiness } from "./conventions.ts";
import { HEALTH_CHECKS } from "./kinds.ts";
import { isPassive, isStatic } from "./passive.ts";
import { CURRENT, failed, inProgress, unknown, type Verdict } from "./verdict.ts";

const NO_STATUS = unknown("it has no status yet");

export interface Circumstances {
  now: number;
  /** This is true if the object's kind has the status subresource. */
  hasStatus: boolean;
}

/** Metadata alone can tell only whether an object is being deleted. */
export function terminating(object: LiveObject): Verdict | undefined {
  if (!object.metadata.deletionTimestamp) return undefined;
  const finalizers = listAt(object, "metadata.finalizers").join(", ");
  return { status: "Terminating", reason: `it is being deleted${finalizers && `, and waits for ${finalizers}`}` };
}

function unreconciled(object: LiveObject): Verdict | undefined {
  const observed = valueAt(object, "status.observedGeneration");
  const generation = numberAt(object, "metadata.generation");
  // Argo Rollouts writes the number as a string, and once wrote a hash.
  const isStated = typeof observed === "number" || (typeof observed === "string" && /^\d+$/.test(observed));
  if (isStated && generation !== undefined && Number(observed) < generation)
    return inProgress(`its controller has not seen generation ${generation} yet`);
  const reconciling = condition(object, "Reconciling", "True");
  if (reconciling) return inProgress(explanation(reconciling, "it is reconciling"));
  const stalled = condition(object, "Stalled", "True");
  return stalled ? failed(explanation(stalled, "it is stalled")) : undefined;
}

/** A status that is missing or not understood is never taken for health. */
function unexplained(object: LiveObject, hasStatus: boolean): Verdict | undefined {
  if (isPassive(object)) return undefined;
  if (isEmpty(object.status)) return hasStatus ? NO_STATUS : undefined;
  // Some controllers only acknowledge what they have seen.
  const { observedGeneration, ...rest } = isMap(object.status) ? object.status : {};
  const isAcknowledged = observedGeneration !== undefined && Object.keys(rest).length === 0;
  return isAcknowledged ? CURRENT : unknown("its status is not understood");
}

/** Returns undefined for an object that has no health, such as a ConfigMap. */
export function judge(object: LiveObject, { now, hasStatus }: Circumstances): Verdict | undefined {
  if (isStatic(object)) return terminating(object);
  const check = HEALTH_CHECKS.get(qualifiedKind(object));
  return (
    terminating(object) ??
    unreconciled(object) ??
    (check ? check(object, now) : (byConventions(object) ?? unexplained(object, hasStatus)))
  );
}

/** Says whether the object's health also stands for that of the objects that it controls. */
export function coversDependants(object: LiveObject): boolean {
  return HEALTH_CHECKS.has(qualifiedKind(object)) || reportsReadiness(object);
}
