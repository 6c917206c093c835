/** This file finds what scales a workload: a HorizontalPodAutoscaler, or KEDA's ScaledObject. */

import { Matches, Node, Others, Resource } from "../sdk";
import { joined } from "../text/units";
import { replicaCount } from "./replicas";

/** This gives the kind that an autoscaler's `scaleTargetRef` names, as in `@reads`. Only KEDA has defaults for it. */
export function targetKindOf(autoscaler: Resource): string {
  const target = autoscaler.spec.get("scaleTargetRef");
  const isKeda = autoscaler.group == "keda.sh";
  const apiVersion = isKeda && target.get("apiVersion").isEmpty() ? "apps/v1" : target.get("apiVersion").text;
  const kind = isKeda && target.get("kind").isEmpty() ? "Deployment" : target.get("kind").text;
  return apiVersion.substring(0, apiVersion.indexOf("/") + 1) + kind;
}

export function minimumOf(autoscaler: Resource): Node {
  return autoscaler.spec.get(autoscaler.group == "keda.sh" ? "minReplicaCount" : "minReplicas");
}

function targetKeys(autoscaler: Resource): string[] {
  return [`${targetKindOf(autoscaler)} ${autoscaler.spec.get("scaleTargetRef", "name").scalar}`];
}

/** In a cluster KEDA has made a HorizontalPodAutoscaler for each ScaledObject, so its kind is read from files only. */
export function autoscalersOf(workload: Resource, others: Others): Matches {
  const key = joined(workload.qualifiedKind, " ", workload.name);
  const native = others.withKey("autoscaling/HorizontalPodAutoscaler", workload.namespace, targetKeys, key);
  if (native.isFoundInAnySet() || others.supply.isCluster()) return native;
  const keda = others.withKey("keda.sh/ScaledObject", workload.namespace, targetKeys, key);
  return keda.isAbsent() ? native : keda;
}

/**
 * This gives the fewest replicas that a workload has while it runs: its autoscaler's minimum, else its `replicas`. It
 * is -1 if that is no whole number, or if its autoscalers disagree.
 */
export function fewestReplicas(workload: Resource, autoscalers: Matches): i64 {
  const written = replicaCount(workload.spec.get("replicas"));
  const found = autoscalers.few();
  const beside = autoscalers.elsewhere;
  if (beside !== null) found.push(beside);
  // Scaling to zero by hand pauses the autoscaler.
  if (found.length == 0 || written == 0) return written;
  const fewest = replicaCount(minimumOf(found[0]));
  for (let i = 1; i < found.length; i++) {
    if (replicaCount(minimumOf(found[i])) != fewest) return -1;
  }
  return fewest == 0 ? 1 : fewest;
}
