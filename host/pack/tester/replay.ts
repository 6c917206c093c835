/** Puts a case's pod spec or Ray cluster spec into every kind that the rule is meant for. */
import { apiVersionOf, type Kind, kindName, kindsNamed, WORKLOADS } from "../../model/kinds.ts";
import type { Json, RuleCase } from "../compiler/cases.ts";
import type { RuleDefinition } from "../compiler/rule-header.ts";

export interface Replay {
  /** The kind is "" for a case that is a whole object. */
  kind: string;
  /** This is the pointer of the case's input within the object. */
  prefix: string;
  wrap(input: Json): Json;
}

const T = "/template/spec";

const CLUSTER_POINTERS: Record<string, string> = {
  RayCluster: "/spec",
  RayJob: "/spec/rayClusterSpec",
  RayService: "/spec/rayClusterConfig",
  RayCronJob: "/spec/jobTemplate/rayClusterSpec",
};

/** This table and the module's are written apart, so each checks the other. Other kinds have spec.template.spec. */
const POD_POINTERS: Record<string, string> = {
  Pod: "/spec",
  PodTemplate: T,
  "batch/CronJob": `/spec/jobTemplate/spec${T}`,
  "serving.knative.dev/Revision": "/spec",
  "keda.sh/ScaledJob": `/spec/jobTargetRef${T}`,
  "apps.kruise.io/AdvancedCronJob": `/spec/template/jobTemplate/spec${T}`,
  "apps.kruise.io/UnitedDeployment": `/spec/template/statefulSetTemplate/spec${T}`,
  "kubeflow.org/PyTorchJob": `/spec/pytorchReplicaSpecs/Worker${T}`,
  "kubeflow.org/TFJob": `/spec/tfReplicaSpecs/Worker${T}`,
  "kubeflow.org/MPIJob": `/spec/mpiReplicaSpecs/Launcher${T}`,
  "kubeflow.org/XGBoostJob": `/spec/xgbReplicaSpecs/Master${T}`,
  "kubeflow.org/PaddleJob": `/spec/paddleReplicaSpecs/Worker${T}`,
  "kubeflow.org/JAXJob": `/spec/jaxReplicaSpecs/Worker${T}`,
  "trainer.kubeflow.org/TrainingRuntime": `/spec${T}/replicatedJobs/0${T}${T}`,
  "trainer.kubeflow.org/ClusterTrainingRuntime": `/spec${T}/replicatedJobs/0${T}${T}`,
  "jobset.x-k8s.io/JobSet": `/spec/replicatedJobs/0${T}${T}`,
  "leaderworkerset.x-k8s.io/LeaderWorkerSet": "/spec/leaderWorkerTemplate/workerTemplate/spec",
  "batch.volcano.sh/Job": `/spec/tasks/0${T}`,
  "batch.volcano.sh/CronJob": `/spec/jobTemplate/spec/tasks/0${T}`,
};

function pointerIn(kind: Kind, form: "pod" | "cluster"): string | undefined {
  const cluster = kind.group === "ray.io" ? CLUSTER_POINTERS[kind.kind] : undefined;
  if (form === "cluster") return cluster;
  // A SidecarSet holds containers, not a whole pod spec.
  if (!WORKLOADS.includes(kind) || kind.kind === "SidecarSet") return undefined;
  return cluster ? `${cluster}/headGroupSpec${T}` : (POD_POINTERS[kindName(kind)] ?? `/spec${T}`);
}

function nestedAt(pointer: string, value: unknown): Json {
  const steps = pointer.split("/").slice(1);
  return steps.reduceRight((inner, step) => (step === "0" ? [inner] : { [step]: inner }), value) as Json;
}

/** Adds the fields without which a workload would be invalid, or would pass for a patch. */
function completed(kind: Kind, body: Json): Json {
  const spec = body.spec as Json;
  if (kind.group === "apps") return { spec: { selector: { matchLabels: { app: "example" } }, ...spec } };
  return kindName(kind) === "batch/CronJob" ? { spec: { schedule: "@daily", ...spec } } : body;
}

export function replaysOf(
  rule: Pick<RuleDefinition, "kinds">,
  { form, except }: Pick<RuleCase, "form" | "except">,
): Replay[] {
  if (form === "object") return [{ kind: "", prefix: "", wrap: (input) => input }];
  return rule.kinds.flatMap(kindsNamed).flatMap((kind) => {
    const prefix = pointerIn(kind, form);
    if (!prefix || except.includes(kind.group) || except.includes(kindName(kind))) return [];
    const header = { apiVersion: apiVersionOf(kind), kind: kind.kind, metadata: { name: "example" } };
    const wrap = (input: Json): Json => ({ ...header, ...completed(kind, nestedAt(prefix, input)) });
    return [{ kind: kindName(kind), prefix, wrap }];
  });
}

/** Rewords a message about a pod spec that was replayed as a Ray head, so that it reads as in any other kind. */
export function asInPlainPod(message: string): string {
  return message.replaceAll(" of the head group", "").replaceAll("the head group", "the pod");
}
