/** Judges the health of one object, after kstatus in kubernetes-sigs/cli-utils. docs/status.md has the steps. */

import { qualifiedKind } from "../../util/api-version.ts";
import { listAt, numberAt, valueAt } from "../../util/values.ts";
import type { LiveObject } from "../client/client.ts";
import { condition, explanation } from "../client/fields.ts";
import { awaiting, HEALTH_CHECKS, tooFew } from "./kinds.ts";
import { CURRENT, failed, inProgress, type Verdict } from "./verdict.ts";

/** Metadata alone can tell only whether an object is being deleted. */
export function terminating(object: LiveObject): Verdict | undefined {
  if (!object.metadata.deletionTimestamp) return undefined;
  const finalizers = listAt(object, "metadata.finalizers").join(", ");
  return { status: "Terminating", reason: `it is being deleted${finalizers && `, and waits for ${finalizers}`}` };
}

function unreconciled(object: LiveObject): Verdict | undefined {
  const observed = valueAt(object, "status.observedGeneration");
  const { generation } = object.metadata;
  // Argo Rollouts writes the number as a string.
  const isStated = typeof observed === "number" || typeof observed === "string";
  if (isStated && generation !== undefined && `${observed}` !== `${generation}`)
    return inProgress(`its controller has not seen generation ${generation} yet`);
  const reconciling = condition(object, "Reconciling", "True");
  if (reconciling) return inProgress(explanation(reconciling, "it is reconciling"));
  const stalled = condition(object, "Stalled", "True");
  return stalled ? failed(explanation(stalled, "it is stalled")) : undefined;
}

function byConvention(object: LiveObject): Verdict | undefined {
  if (condition(object, "Ready")) return awaiting(object, "Ready") ?? CURRENT;
  const replicas = numberAt(object, "status.replicas");
  if (replicas === undefined) return undefined;
  return tooFew(object, ["readyReplicas"], numberAt(object, "spec.replicas") ?? replicas) ?? CURRENT;
}

/** Returns undefined for an object that says nothing of its health, such as a ConfigMap. */
export function judge(object: LiveObject, now: number): Verdict | undefined {
  return (
    terminating(object) ??
    unreconciled(object) ??
    HEALTH_CHECKS.get(qualifiedKind(object))?.(object, now) ??
    byConvention(object)
  );
}
