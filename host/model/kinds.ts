/** Lists the kinds that rules may name in `@kinds`, with what Kubewarden's metadata needs to know of them. */

export interface Kind {
  group: string;
  version: string;
  kind: string;
  /** The API's paths use this name. */
  plural: string;
  /** Only a kind that the tables here do not know has this set. */
  isClusterWide?: boolean;
}

/** A table maps `group/version` to kinds, with spaces between them. */
type Table = Record<string, string>;

function pluralOf(kind: string): string {
  const lower = kind.toLowerCase();
  if (/(endpoints|constraints)$/.test(lower)) return lower;
  return /[^aeiou]y$/.test(lower) ? `${lower.slice(0, -1)}ies` : `${lower}${/(s|x|ch|sh)$/.test(lower) ? "es" : "s"}`;
}

function kindsOf(table: Table): Kind[] {
  return Object.entries(table).flatMap(([apiVersion, kinds]) => {
    const [version = "", group = ""] = apiVersion.split("/").reverse();
    return kinds.split(" ").map((kind) => ({ group, version, kind, plural: pluralOf(kind) }));
  });
}

const RAY: Kind[] = kindsOf({ "ray.io/v1": "RayCluster RayJob RayService RayCronJob" });

export const BUILT_IN_WORKLOADS: Kind[] = kindsOf({
  v1: "Pod PodTemplate ReplicationController",
  "apps/v1": "Deployment ReplicaSet StatefulSet DaemonSet",
  "batch/v1": "Job CronJob",
});

/** These are the kinds of assembly/known-kinds/pod-locations.ts, and Ray's. */
export const WORKLOADS: Kind[] = [
  ...BUILT_IN_WORKLOADS,
  ...RAY,
  ...kindsOf({
    "argoproj.io/v1alpha1": "Rollout",
    "apps.openshift.io/v1": "DeploymentConfig",
    "serving.knative.dev/v1": "Service Configuration Revision",
    "keda.sh/v1alpha1": "ScaledJob",
    "apps.kruise.io/v1alpha1":
      "CloneSet StatefulSet DaemonSet BroadcastJob AdvancedCronJob UnitedDeployment SidecarSet",
    "kubeflow.org/v1": "PyTorchJob TFJob MPIJob XGBoostJob PaddleJob JAXJob Notebook",
    "trainer.kubeflow.org/v1alpha1": "TrainingRuntime ClusterTrainingRuntime",
    "jobset.x-k8s.io/v1alpha2": "JobSet",
    "leaderworkerset.x-k8s.io/v1": "LeaderWorkerSet",
    "batch.volcano.sh/v1alpha1": "Job CronJob",
  }),
];

export const WORKLOAD_KINDS: ReadonlySet<string> = new Set(WORKLOADS.map(kindName));

/** Every cluster serves these. */
export const BUILT_IN: Kind[] = [
  ...BUILT_IN_WORKLOADS,
  ...kindsOf({
    v1: "Service ConfigMap Secret ServiceAccount Namespace PersistentVolumeClaim PersistentVolume LimitRange ResourceQuota",
    "autoscaling/v2": "HorizontalPodAutoscaler",
    "policy/v1": "PodDisruptionBudget",
    "networking.k8s.io/v1": "Ingress NetworkPolicy",
    "rbac.authorization.k8s.io/v1": "Role ClusterRole RoleBinding ClusterRoleBinding",
  }),
];

const KNOWN: Kind[] = [
  ...BUILT_IN,
  ...WORKLOADS.filter((kind) => !BUILT_IN.includes(kind)),
  ...kindsOf({
    "argoproj.io/v1alpha1": "Application ApplicationSet AppProject",
    "source.toolkit.fluxcd.io/v1": "GitRepository OCIRepository HelmRepository HelmChart Bucket ExternalArtifact",
    "source.extensions.fluxcd.io/v1beta1": "ArtifactGenerator",
    "helm.toolkit.fluxcd.io/v2": "HelmRelease",
    "kustomize.toolkit.fluxcd.io/v1": "Kustomization",
    "core.cnrm.cloud.google.com/v1beta1": "ConfigConnector ConfigConnectorContext",
    "aigateway.envoyproxy.io/v1beta1": "AIGatewayRoute AIServiceBackend BackendSecurityPolicy",
    "gateway.networking.k8s.io/v1beta1": "ReferenceGrant",
    "gateway.networking.k8s.io/v1": "Gateway ListenerSet HTTPRoute GRPCRoute TLSRoute TCPRoute UDPRoute",
    "cert-manager.io/v1": "Certificate Issuer ClusterIssuer",
    "external-secrets.io/v1": "ExternalSecret ClusterExternalSecret SecretStore ClusterSecretStore",
    "external-secrets.io/v1alpha1": "PushSecret",
    "monitoring.coreos.com/v1": "ServiceMonitor PodMonitor Probe PrometheusRule",
    "security.openshift.io/v1": "SecurityContextConstraints",
    "keda.sh/v1alpha1": "ScaledObject",
  }),
];

/** Returns a name such as `Service` or `apps/Deployment`. */
export function kindName({ group, kind }: Pick<Kind, "group" | "kind">): string {
  return group === "" ? kind : `${group}/${kind}`;
}

export function apiVersionOf({ group, version }: Kind): string {
  return group === "" ? version : `${group}/${version}`;
}

const CLUSTER_WIDE: string[] = kindsOf({
  v1: "Namespace Node PersistentVolume",
  "admissionregistration.k8s.io/v1":
    "MutatingWebhookConfiguration ValidatingWebhookConfiguration ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding MutatingAdmissionPolicy MutatingAdmissionPolicyBinding",
  "apiextensions.k8s.io/v1": "CustomResourceDefinition",
  "apiregistration.k8s.io/v1": "APIService",
  "certificates.k8s.io/v1": "CertificateSigningRequest ClusterTrustBundle",
  "flowcontrol.apiserver.k8s.io/v1": "FlowSchema PriorityLevelConfiguration",
  "networking.k8s.io/v1": "IngressClass IPAddress ServiceCIDR",
  "node.k8s.io/v1": "RuntimeClass",
  "rbac.authorization.k8s.io/v1": "ClusterRole ClusterRoleBinding",
  "resource.k8s.io/v1": "DeviceClass ResourceSlice",
  "scheduling.k8s.io/v1": "PriorityClass",
  "storage.k8s.io/v1": "CSIDriver CSINode StorageClass VolumeAttachment VolumeAttributesClass",
  "cert-manager.io/v1": "ClusterIssuer",
  "core.cnrm.cloud.google.com/v1beta1": "ConfigConnector",
  "external-secrets.io/v1": "ClusterExternalSecret ClusterSecretStore",
  "security.openshift.io/v1": "SecurityContextConstraints",
}).map(kindName);

export function isNamespaced(kind: Kind): boolean {
  return !kind.isClusterWide && !CLUSTER_WIDE.includes(kindName(kind));
}

/** No scaffolded policy judges the objects in these namespaces. */
export const SYSTEM_NAMESPACES: string[] = ["kube-system", "kube-public", "kube-node-lease"];

const SPELLED_OUT = /^((?:[a-z0-9.-]+\/)?v\d\w*)\/([A-Z]\w*)(?:=([a-z][a-z0-9-]*))?(:cluster)?$/;

/** The form is `[group/]version/Kind[=plural][:cluster]`. */
function kindSpelledOut(word: string): Kind | undefined {
  const [, apiVersion, name, plural, scope] = SPELLED_OUT.exec(word) ?? [];
  const [kind] = apiVersion && name ? kindsOf({ [apiVersion]: name }) : [];
  if (!kind) return undefined;
  const known = KNOWN.find((other) => other.kind === name && apiVersionOf(other) === apiVersion);
  if (!plural && !scope) return known ?? kind;
  return { ...kind, plural: plural ?? kind.plural, ...(scope && { isClusterWide: true }) };
}

export const KIND_WORDS: string[] = ["any", "workloads", "ray", ...KNOWN.map(kindName)];

/** Returns the kinds that one word of `@kinds` stands for. `group/version/Kind` names one that is not listed here. */
export function kindsNamed(word: string): Kind[] {
  if (word === "any") return KNOWN;
  if (word === "workloads") return WORKLOADS;
  if (word === "ray") return RAY;
  if (word.startsWith("*.")) return KNOWN.filter(({ group }) => group.endsWith(word.slice(1)));
  const spelledOut = kindSpelledOut(word);
  if (spelledOut) return [spelledOut];
  return KNOWN.filter((kind) => kindName(kind) === word);
}

/** Returns the kinds that `words` ask for by name, rather than as part of `any` or `workloads`. */
export function kindsAskedFor(words: string[]): Kind[] {
  return words.filter((word) => word !== "any" && word !== "workloads").flatMap(kindsNamed);
}

/** At admission an operator's pods are found as Pods, so `workloads` stands only for the built-in kinds here. */
export function kindsReadBy(rules: { reads: string[]; filesOnly: boolean }[]): Kind[] {
  const words = rules.flatMap((rule) => (rule.filesOnly ? [] : rule.reads));
  const kinds = words.flatMap((word) =>
    word === "any" ? [] : word === "workloads" ? BUILT_IN_WORKLOADS : kindsNamed(word),
  );
  return distinctKinds(kinds);
}

export function distinctKinds<T extends Kind>(kinds: T[]): T[] {
  const byName = new Map(kinds.map((kind) => [kindName(kind), kind]));
  return [...byName.keys()].sort().map((name) => byName.get(name) as T);
}

/** This must agree with `Resource.isBuiltIn` in the module. */
export function isBuiltInGroup(group: string): boolean {
  return !group.includes(".") || /(?<!\.networking|\.storage)\.k8s\.io$/.test(group);
}

/** Says whether the rule's `@scope` lets it judge a request for a kind of `group`. */
export function runsAtAdmission(rule: { filesOnly: boolean; repeatsApiServer?: boolean }, group: string): boolean {
  return !rule.filesOnly && !(rule.repeatsApiServer && isBuiltInGroup(group));
}
