/** This file counts the pods that a selector will match. */
import { isOneOf, Others, Resource, Selector } from "../sdk";
import { autoscalersOf, fewestReplicas } from "./autoscalers";

const KINDS_WITH_REPLICAS =
  "apps/Deployment apps/StatefulSet apps/ReplicaSet ReplicationController argoproj.io/Rollout apps.openshift.io/DeploymentConfig apps.kruise.io/CloneSet apps.kruise.io/StatefulSet";
/** Past this many the count is unknown, so that time grows in step with the input. */
const MOST_WORKLOADS = 32;

/** This gives the fewest pods that run, or -1 if that is unknown or above `most`. */
export function selectedReplicas(namespace: string, selector: Selector, most: i64, others: Others): i64 {
  const matches = others.podsSelectedBy(namespace, selector);
  let total: i64 = 0;
  let workloads = 0;
  for (let workload = matches.next(); workload !== null; workload = matches.next()) {
    if (isCountedByOwner(workload) || isPassingHook(workload)) continue;
    const count = podCountOf(workload, others);
    if (count < 0 || count > most - total || ++workloads > MOST_WORKLOADS) return -1;
    total += count;
  }
  return matches.isExhaustive() ? total : -1;
}

/** A cluster holds a Deployment, its ReplicaSets and their Pods, all with the same labels. */
function isCountedByOwner(workload: Resource): bool {
  return workload.metadata
    .get("ownerReferences")
    .items()
    .some((owner) => isOneOf(owner.get("kind").text, "Deployment ReplicaSet StatefulSet ReplicationController"));
}

/** A chart's hooks and tests often have its labels, and run only for a moment. */
function isPassingHook(workload: Resource): bool {
  return workload.annotations.has("helm.sh/hook") && isOneOf(workload.qualifiedKind, "Pod batch/Job");
}

function podCountOf(workload: Resource, others: Others): i64 {
  if (workload.is("", "Pod")) return 1;
  if (!isOneOf(workload.qualifiedKind, KINDS_WITH_REPLICAS)) return -1;
  const autoscalers = autoscalersOf(workload, others);
  return autoscalers.isFound() || autoscalers.isAbsent() ? fewestReplicas(workload, autoscalers) : -1;
}
