/** This lists the kinds that hold pod specs, and where. A new operator needs an entry here and none in the engine. */

import { Node } from "../document/node";
import { matchesGlob } from "../text/glob";
import { isOneOf, lowerCase } from "../text/strings";
import { rayPodLocations } from "./ray";

const TEMPLATE = "spec.template.spec";
const COMMON_WORKLOADS = "Pod ReplicationController Deployment ReplicaSet StatefulSet DaemonSet Job CronJob Rollout";
const RAY_KINDS = "RayCluster RayJob RayService RayCronJob";

/** This gives the paths of a known kind's pod specs, separated by spaces; "" for any other kind. */
export function podSpecPaths(group: string, kind: string): string {
  if (group == "") {
    return kind == "Pod" ? "spec" : kind == "PodTemplate" ? "template.spec" : templateOf(kind, "ReplicationController");
  }
  if (group == "apps" || group == "extensions") return templateOf(kind, "Deployment ReplicaSet StatefulSet DaemonSet");
  if (group == "batch") return kind == "CronJob" ? "spec.jobTemplate.spec.template.spec" : templateOf(kind, "Job");
  if (group == "argoproj.io") return templateOf(kind, "Rollout");
  if (group == "apps.openshift.io") return templateOf(kind, "DeploymentConfig");
  if (group == "serving.knative.dev") return kind == "Revision" ? "spec" : templateOf(kind, "Service Configuration");
  if (group == "keda.sh" && kind == "ScaledJob") return "spec.jobTargetRef.template.spec";
  if (group == "apps.kruise.io") {
    if (kind == "SidecarSet") return "spec";
    if (kind == "AdvancedCronJob" || kind == "UnitedDeployment") return "spec.template.*.spec.template.spec";
    return templateOf(kind, "CloneSet StatefulSet DaemonSet BroadcastJob");
  }
  if (group == "kubeflow.org") {
    if (!isOneOf(kind, "PyTorchJob TFJob MPIJob XGBoostJob PaddleJob JAXJob")) return templateOf(kind, "Notebook");
    return `spec.${kind == "XGBoostJob" ? "xgb" : lowerCase(kind.slice(0, -3))}ReplicaSpecs.*.template.spec`;
  }
  if (group == "trainer.kubeflow.org" && isOneOf(kind, "TrainingRuntime ClusterTrainingRuntime")) {
    return "spec.template.spec.replicatedJobs[].template.spec.template.spec";
  }
  if (group == "jobset.x-k8s.io" && kind == "JobSet") return "spec.replicatedJobs[].template.spec.template.spec";
  if (group == "leaderworkerset.x-k8s.io" && kind == "LeaderWorkerSet") {
    return "spec.leaderWorkerTemplate.leaderTemplate.spec spec.leaderWorkerTemplate.workerTemplate.spec";
  }
  if (group == "batch.volcano.sh") {
    if (kind == "Job") return "spec.tasks[].template.spec";
    if (kind == "CronJob") return "spec.jobTemplate.spec.tasks[].template.spec";
  }
  return "";
}

/** This is a pod spec that has a name of its own in messages. */
export class PodLocation {
  /** The operator adds a container to the pod, and takes from this map only the fields that it sets. */
  partialContainer: Node = Node.missing();
  partialContainerName: string = "";

  constructor(
    readonly spec: Node,
    readonly label: string,
  ) {}
}

/** This gives the pod specs of a kind for which paths do not suffice, or null for any other kind. */
export function namedPodLocations(group: string, kind: string, spec: Node): PodLocation[] | null {
  return group == "ray.io" && isOneOf(kind, RAY_KINDS) ? rayPodLocations(kind, spec) : null;
}

/** This says whether the operator merges the kind's pod spec into other pods. */
export function isPodOverlay(group: string, kind: string): bool {
  return kind == "SidecarSet" && group == "apps.kruise.io";
}

/** This says whether a glob for `Kind` or `group/Kind` may stand for a kind that makes pods. */
export function mayNameWorkload(glob: string): bool {
  const slash = glob.indexOf("/");
  const kind = glob.substring(slash + 1);
  const workloads = `${COMMON_WORKLOADS} ${RAY_KINDS}`.split(" ");
  for (let i = 0; i < workloads.length; i++) {
    if (matchesGlob(kind, workloads[i])) return true;
  }
  return podSpecPaths(glob.substring(0, max(0, slash)), kind) != "";
}

function templateOf(kind: string, kinds: string): string {
  return isOneOf(kind, kinds) ? TEMPLATE : "";
}
