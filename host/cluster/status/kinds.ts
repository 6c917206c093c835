/** Judges the health of the kinds for which the conventions are not enough. */

import { listAt, numberAt, textAt, valueAt } from "../../util/values.ts";
import { condition, explanation } from "../client/fields.ts";
import { CURRENT, failed, inProgress, type Verdict } from "./verdict.ts";

/** An autoscaler may be about to add a node. */
const SCHEDULING_GRACE_MS = 15_000;
const UNSEEN = "its controller has not seen it yet";

const COUNT_WORDS = {
  replicas: "created",
  updatedReplicas: "updated",
  readyReplicas: "ready",
  availableReplicas: "available",
  updatedNumberScheduled: "updated",
  numberReady: "ready",
  numberAvailable: "available",
};

type Count = keyof typeof COUNT_WORDS;
type HealthCheck = (object: unknown, now: number) => Verdict | undefined;

function wantedReplicas(object: unknown): number {
  return numberAt(object, "spec.replicas") ?? 1;
}

function tooFew(object: unknown, counts: Count[], wanted: number): Verdict | undefined {
  for (const name of counts) {
    const count = numberAt(object, `status.${name}`) ?? 0;
    if (count < wanted) return inProgress(`${count} of ${wanted} replicas ${COUNT_WORDS[name]}`);
  }
  return undefined;
}

function notExactly(object: unknown, counts: Count[]): Verdict | undefined {
  const wanted = wantedReplicas(object);
  const most = Math.max(...counts.map((name) => numberAt(object, `status.${name}`) ?? 0));
  const surplus = most > wanted ? inProgress(`${most - wanted} of ${most} replicas still to be removed`) : undefined;
  return tooFew(object, counts, wanted) ?? surplus;
}

function failedIf(object: unknown, type: string, status: "True" | "False"): Verdict | undefined {
  const found = condition(object, type, status);
  return found ? failed(explanation(found, `${type} is ${status}`)) : undefined;
}

function awaiting(object: unknown, type: string): Verdict | undefined {
  if (condition(object, type, "True")) return undefined;
  return inProgress(explanation(condition(object, type), `${type} is not True`));
}

function deployment(object: unknown): Verdict {
  const progressing = condition(object, "Progressing");
  if (valueAt(progressing, "reason") === "ProgressDeadlineExceeded") return failed(explanation(progressing, ""));
  const shortfall = notExactly(object, ["replicas", "updatedReplicas", "readyReplicas", "availableReplicas"]);
  const refusal = condition(object, "ReplicaFailure", "True");
  if (shortfall && refusal) return inProgress(`${shortfall.reason}; ${explanation(refusal, "pods cannot be created")}`);
  return shortfall ?? awaiting(object, "Available") ?? CURRENT;
}

function replicaSet(object: unknown): Verdict {
  return tooFew(object, ["readyReplicas"], wantedReplicas(object)) ?? CURRENT;
}

function statefulSet(object: unknown): Verdict {
  const shortfall = notExactly(object, ["replicas", "readyReplicas"]);
  if (shortfall || valueAt(object, "spec.updateStrategy.type") === "OnDelete") return shortfall ?? CURRENT;
  const partition = numberAt(object, "spec.updateStrategy.rollingUpdate.partition");
  if (partition !== undefined)
    return tooFew(object, ["updatedReplicas"], wantedReplicas(object) - partition) ?? CURRENT;
  const isRolledOut = valueAt(object, "status.currentRevision") === valueAt(object, "status.updateRevision");
  return isRolledOut ? CURRENT : inProgress("its new revision is not rolled out yet");
}

function daemonSet(object: unknown): Verdict {
  if (numberAt(object, "status.observedGeneration") === undefined) return inProgress(UNSEEN);
  const wanted = numberAt(object, "status.desiredNumberScheduled") ?? 0;
  const isOnDelete = valueAt(object, "spec.updateStrategy.type") === "OnDelete";
  const outdated = isOnDelete ? undefined : tooFew(object, ["updatedNumberScheduled"], wanted);
  return outdated ?? tooFew(object, ["numberReady", "numberAvailable"], wanted) ?? CURRENT;
}

function job(object: unknown): Verdict {
  const isOver = condition(object, "Complete", "True") || condition(object, "Suspended", "True");
  return failedIf(object, "Failed", "True") ?? (isOver ? CURRENT : inProgress("it has not completed"));
}

function pod(object: unknown, now: number): Verdict {
  const phase = valueAt(object, "status.phase");
  if (phase === "Failed") return failed(explanation(valueAt(object, "status"), "its phase is Failed"));
  if (phase === "Succeeded" || condition(object, "Ready", "True")) return CURRENT;
  const waits = [...listAt(object, "status.initContainerStatuses"), ...listAt(object, "status.containerStatuses")]
    .map((container) => ({ name: valueAt(container, "name"), reason: valueAt(container, "state.waiting.reason") }))
    .filter(({ reason }) => reason);
  const crash = waits.find(({ reason }) => reason === "CrashLoopBackOff");
  const wait = crash ?? waits[0];
  if (wait) return (crash ? failed : inProgress)(`container "${wait.name}" is in ${wait.reason}`);
  const unscheduled = condition(object, "PodScheduled", "False");
  const age = now - Date.parse(String(valueAt(object, "metadata.creationTimestamp")));
  const isStuck = valueAt(unscheduled, "reason") === "Unschedulable" && age > SCHEDULING_GRACE_MS;
  const reason = explanation(unscheduled ?? condition(object, "Ready"), `it is ${phase ?? "Pending"} and not ready`);
  return (isStuck ? failed : inProgress)(reason);
}

function volumeClaim(object: unknown): Verdict {
  const phase = valueAt(object, "status.phase") ?? "Pending";
  return phase === "Bound" ? CURRENT : inProgress(`it is ${phase}, not Bound`);
}

function loadBalancer(object: unknown): Verdict {
  const hasAddress = listAt(object, "status.loadBalancer.ingress").length > 0;
  return hasAddress ? CURRENT : inProgress("its load balancer has no address yet");
}

function service(object: unknown): Verdict | undefined {
  return valueAt(object, "spec.type") === "LoadBalancer" ? loadBalancer(object) : undefined;
}

/** An autoscaler is off, and rightly so, while its target is scaled to zero. */
function autoscaler(object: unknown): Verdict {
  const inactive = condition(object, "ScalingActive", "False");
  if (inactive && valueAt(inactive, "reason") !== "ScalingDisabled")
    return inProgress(explanation(inactive, "ScalingActive is False"));
  return awaiting(object, "AbleToScale") ?? CURRENT;
}

/** A budget that allows no disruption may be just what its author wants. */
function disruptionBudget(object: unknown): Verdict | undefined {
  const count = (name: string): number => numberAt(object, `status.${name}`) ?? 0;
  const isShort = count("expectedPods") > 0 && count("currentHealthy") < count("desiredHealthy");
  return isShort ? inProgress(`${count("currentHealthy")} of ${count("desiredHealthy")} pods healthy`) : undefined;
}

/** An Application has no status subresource, and is Healthy also when its source cannot be read or applied. */
function application(object: unknown): Verdict {
  const health = valueAt(object, "status.health.status");
  const error = listAt(object, "status.conditions").find((entry) => textAt(entry, "type")?.endsWith("Error"));
  if (error) return failed(explanation(error, "it has an error"));
  if (typeof health !== "string") return inProgress(UNSEEN);
  if (health === "Degraded") return failed("its health is Degraded");
  if (health !== "Healthy" && health !== "Suspended") return inProgress(`its health is ${health}`);
  const operation = valueAt(object, "status.operationState");
  const phase = textAt(operation, "phase");
  if (phase === "Running") return inProgress(explanation(operation, "it is syncing"));
  if (valueAt(object, "status.sync.status") === "Synced") return CURRENT;
  const hasFailed = phase === "Failed" || phase === "Error";
  return hasFailed ? failed(explanation(operation, "its sync failed")) : inProgress("it is not synced");
}

/** A Workflow has no status subresource either. */
function workflow(object: unknown): Verdict {
  const phase = textAt(valueAt(object, "status"), "phase");
  if (phase === "Failed" || phase === "Error") return failed(explanation(valueAt(object, "status"), phase));
  return phase === "Succeeded" ? CURRENT : inProgress(phase ? `it is ${phase}` : UNSEEN);
}

function definition(object: unknown): Verdict {
  return failedIf(object, "NamesAccepted", "False") ?? awaiting(object, "Established") ?? CURRENT;
}

function rayCluster(object: unknown): Verdict {
  if (valueAt(object, "spec.suspend") === true) return CURRENT;
  const shortfall = awaiting(object, "HeadPodReady") ?? awaiting(object, "RayClusterProvisioned");
  return failedIf(object, "ReplicaFailure", "True") ?? shortfall ?? CURRENT;
}

function rayJob(object: unknown): Verdict {
  const state = valueAt(object, "status.jobDeploymentStatus");
  if (typeof state !== "string" || state === "") return inProgress(UNSEEN);
  if (state === "Complete" || state === "Suspended") return CURRENT;
  const hasFailed = state === "Failed" || state === "ValidationFailed";
  return hasFailed ? failed(explanation(valueAt(object, "status"), state)) : inProgress(`it is ${state}`);
}

/** The keys come from `qualifiedKind`. A check returns nothing for an object that has no health. */
export const HEALTH_CHECKS: ReadonlyMap<string, HealthCheck> = new Map<string, HealthCheck>([
  ["apps/Deployment", deployment],
  ["apps/ReplicaSet", replicaSet],
  ["ReplicationController", replicaSet],
  ["apps/StatefulSet", statefulSet],
  ["apps/DaemonSet", daemonSet],
  ["batch/Job", job],
  ["Pod", pod],
  ["PersistentVolumeClaim", volumeClaim],
  ["Service", service],
  ["networking.k8s.io/Ingress", loadBalancer],
  ["autoscaling/HorizontalPodAutoscaler", autoscaler],
  ["policy/PodDisruptionBudget", disruptionBudget],
  ["apiextensions.k8s.io/CustomResourceDefinition", definition],
  ["argoproj.io/Application", application],
  ["argoproj.io/Workflow", workflow],
  ["ray.io/RayCluster", rayCluster],
  ["ray.io/RayJob", rayJob],
]);
