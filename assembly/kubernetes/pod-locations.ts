import { isOneOf, lowerCase } from "../text/strings";

const TEMPLATE = "spec.template.spec";

/** The paths of a known kind's pod specs, separated by spaces; "" for any other kind. */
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

function templateOf(kind: string, kinds: string): string {
  return isOneOf(kind, kinds) ? TEMPLATE : "";
}
