/**
 * Finds labels, annotations and volume drivers that the API server warns are deprecated.
 *
 * The object is stored, but many of these have no effect any more: nodes lack the beta labels, nothing
 * reads the alpha annotations, and the drivers are gone from the kubelet.
 *
 * @severity warning
 * @kinds any
 * @scope files
 * @yields-to pod-spec-invalid network-invalid
 * @mend Use what the finding names instead.
 * @exempt When a controller that you run still reads the old label or annotation.
 */
import { keyOf } from "../../document/repeated";
import { nodeSelectorTerms } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { APPARMOR, annotationFor, CONTAINER_SECCOMP, POD_SECCOMP } from "../../rule-helpers/validity/pods/annotations";
import { Pod, Report, Resource } from "../../sdk";

/** Each line has a label of nodes, and what replaces it. */
// biome-ignore format: one label a line
const NODE_LABELS: StaticArray<string> = [
  "beta.kubernetes.io/arch", "kubernetes.io/arch",
  "beta.kubernetes.io/os", "kubernetes.io/os",
  "beta.kubernetes.io/instance-type", "node.kubernetes.io/instance-type",
  "failure-domain.beta.kubernetes.io/region", "topology.kubernetes.io/region",
  "failure-domain.beta.kubernetes.io/zone", "topology.kubernetes.io/zone",
  "node-role.kubernetes.io/master", "node-role.kubernetes.io/control-plane",
  "scheduler.alpha.kubernetes.io/preferAvoidPods", "taints and tolerations",
  "app.kubernetes.io/created-by", "a label of your own",
];

/** Each line has the kind, its annotation, and what replaces that. Pod stands for pod templates too. */
// biome-ignore format: one annotation a line
const ANNOTATIONS: StaticArray<string> = [
  "Pod", "scheduler.alpha.kubernetes.io/critical-pod", "priorityClassName",
  "Pod", "security.alpha.kubernetes.io/sysctls", "securityContext.sysctls",
  "Pod", "security.alpha.kubernetes.io/unsafe-sysctls", "securityContext.sysctls",
  "PersistentVolume", "volume.beta.kubernetes.io/mount-options", "mountOptions",
  "PersistentVolume", "volume.beta.kubernetes.io/storage-class", "storageClassName",
  "PersistentVolumeClaim", "volume.beta.kubernetes.io/storage-class", "storageClassName",
  "Service", "service.kubernetes.io/topology-aware-hints", "service.kubernetes.io/topology-mode",
  "ServiceAccount", "kubernetes.io/enforce-mountable-secrets", "separate namespaces",
];

const OLD_DRIVERS = "photonPersistentDisk|scaleIO|storageos|glusterfs|cephfs|rbd";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const pods = resource.pods;
  for (let i = 0; i < pods.length; i++) checkPod(pods[i], object);
  if (pods.length == 0 && !resource.isBuiltIn()) return;
  checkNodeLabels(object);
  const persistent = object.inKind("PersistentVolume").at("spec");
  replace(object.volumes.and(persistent).at(OLD_DRIVERS).and(object.volumes.at("flocker|quobyte")), "a CSI driver");
  replace(object.volumes.at("gitRepo"), "an init container that clones into an emptyDir");
  if (pods.length > 0) return;

  const annotations = object.at("metadata.annotations");
  checkAnnotations(annotations, resource.kind);
  if (resource.kind == "Ingress" && !resource.spec.has("ingressClassName"))
    replace(annotations.entry("kubernetes.io/ingress.class"), "ingressClassName");
  replace(
    persistent.where("persistentVolumeReclaimPolicy", "Recycle").at("persistentVolumeReclaimPolicy"),
    "Retain or Delete",
  );
  replace(
    object.inKind("EndpointSlice").where("addressType", "FQDN").at("addressType"),
    "a Service of the type ExternalName",
  );
  object.inKind("Node").at("spec.configSource|externalID").reject("is deprecated", "remove it");
}

function replace(fields: Fields, successor: string): void {
  for (let i = 0; i < fields.nodes.length; i++) {
    const node = fields.nodes[i];
    // It is the annotation that is deprecated, and not its value.
    fields
      .fault(node.parent!.key == "annotations" ? keyOf(node) : node, "is deprecated", `use ${successor}`, false)
      .about(node);
  }
}

function checkAnnotations(annotations: Fields, kind: string): void {
  for (let i = 0; i < ANNOTATIONS.length && annotations.nodes.length > 0; i += 3) {
    if (ANNOTATIONS[i] == kind) replace(annotations.entry(ANNOTATIONS[i + 1]), ANNOTATIONS[i + 2]);
  }
}

function checkNodeLabels(object: Fields): void {
  const labels = object.pods
    .and(object.inKind("RuntimeClass").at("scheduling"))
    .at("nodeSelector")
    .keys.and(nodeSelectorTerms(object).at("matchExpressions[].key"))
    .and(object.pods.at("topologySpreadConstraints[].topologyKey"))
    .and(object.inKind("StorageClass").at("allowedTopologies[].matchLabelExpressions[].key")).nodes;
  for (let i = 0; i < labels.length; i++) {
    for (let j = 0; j < NODE_LABELS.length; j += 2) {
      if (labels[i].is(NODE_LABELS[j])) replace(object.only(labels[i]), NODE_LABELS[j + 1]);
    }
  }
}

/** An annotation for a profile passes where a field says the same, as manifests for older clusters need both. */
function checkPod(pod: Pod, object: Fields): void {
  const annotations = object.only(pod.metadata).at("annotations");
  if (annotations.nodes.length == 0) return;
  checkAnnotations(annotations, "Pod");
  if (!pod.securityContext.has("seccompProfile"))
    replace(annotations.entry(POD_SECCOMP), "securityContext.seccompProfile");
  const shared = annotationFor(pod.securityContext.get("appArmorProfile"));
  for (let i = 0; i < pod.containers.length; i++) {
    const container = pod.containers[i];
    if (!container.securityContext.has("seccompProfile"))
      replace(annotations.entry(CONTAINER_SECCOMP + container.name), "securityContext.seccompProfile");
    const appArmor = annotations.since(30).entry(APPARMOR + container.name);
    if (!container.securityContext.has("appArmorProfile") && (shared == "" || !appArmor.texts.has(shared)))
      replace(appArmor, "securityContext.appArmorProfile");
  }
}
