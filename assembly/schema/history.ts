/** This file knows when Kubernetes deprecated and removed each version of a kind, and what takes its place. */

import { groupOf } from "../kubernetes/api-version";
import { ByteBuffer } from "../text/byte-buffer";
import { isOneOf, naturalNumber } from "../text/strings";
import { holdsPart } from "../text/units";
import { apiVersions, findKind } from "./table";

/**
 * A line is `apiVersion deprecated removed kinds…`, with the versions as minors and 0 for none. A kind with `=` reads
 * the same in its replacement. The generated table adds the removals since 1.25 that are not here, and has the last
 * word.
 */
const HISTORY: StaticArray<string> = [
  "extensions/v1beta1 8 16 DaemonSet Deployment ReplicaSet",
  "extensions/v1beta1 9 16 NetworkPolicy=",
  "extensions/v1beta1 11 16 PodSecurityPolicy",
  "extensions/v1beta1 14 22 Ingress",
  "extensions/v1beta1 0 6 HorizontalPodAutoscaler Job",
  "extensions/v1beta1 7 8 ThirdPartyResource",
  "apps/v1alpha1 0 5 PetSet",
  "apps/v1beta1 8 16 ControllerRevision= Deployment StatefulSet",
  "apps/v1beta2 9 16 ControllerRevision= DaemonSet= Deployment= ReplicaSet= StatefulSet=",
  "admissionregistration.k8s.io/v1alpha1 0 14 InitializerConfiguration",
  "admissionregistration.k8s.io/v1alpha1 29 32 ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding",
  "admissionregistration.k8s.io/v1alpha1 35 0 MutatingAdmissionPolicy MutatingAdmissionPolicyBinding",
  "admissionregistration.k8s.io/v1beta1 16 22 MutatingWebhookConfiguration ValidatingWebhookConfiguration",
  "admissionregistration.k8s.io/v1beta1 31 34 ValidatingAdmissionPolicy= ValidatingAdmissionPolicyBinding=",
  "admissionregistration.k8s.io/v1beta1 37 40 MutatingAdmissionPolicy= MutatingAdmissionPolicyBinding=",
  "apiextensions.k8s.io/v1beta1 16 22 CustomResourceDefinition",
  "apiregistration.k8s.io/v1beta1 19 22 APIService=",
  "auditregistration.k8s.io/v1alpha1 0 19 AuditSink",
  "authentication.k8s.io/v1alpha1 29 32 SelfSubjectReview=",
  "authentication.k8s.io/v1beta1 19 22 TokenReview=",
  "authentication.k8s.io/v1beta1 30 33 SelfSubjectReview=",
  "authorization.k8s.io/v1beta1 19 22 LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview",
  "autoscaling/v2alpha1 0 8 HorizontalPodAutoscaler",
  "autoscaling/v2beta1 22 25 HorizontalPodAutoscaler",
  "autoscaling/v2beta2 23 26 HorizontalPodAutoscaler=",
  "batch/v2alpha1 0 8 ScheduledJob",
  "batch/v2alpha1 0 21 CronJob",
  "batch/v1beta1 21 25 CronJob=",
  "certificates.k8s.io/v1alpha1 34 37 ClusterTrustBundle",
  "certificates.k8s.io/v1beta1 19 22 CertificateSigningRequest",
  "certificates.k8s.io/v1beta1 37 40 ClusterTrustBundle PodCertificateRequest",
  "coordination.k8s.io/v1alpha2 35 0 LeaseCandidate",
  "coordination.k8s.io/v1beta1 19 22 Lease=",
  "coordination.k8s.io/v1beta1 36 39 LeaseCandidate",
  "discovery.k8s.io/v1alpha1 0 21 EndpointSlice",
  "discovery.k8s.io/v1beta1 21 25 EndpointSlice",
  "events.k8s.io/v1beta1 22 25 Event",
  "flowcontrol.apiserver.k8s.io/v1alpha1 20 21 FlowSchema PriorityLevelConfiguration",
  "flowcontrol.apiserver.k8s.io/v1beta1 23 26 FlowSchema= PriorityLevelConfiguration",
  "flowcontrol.apiserver.k8s.io/v1beta2 26 29 FlowSchema= PriorityLevelConfiguration",
  "flowcontrol.apiserver.k8s.io/v1beta3 29 32 FlowSchema= PriorityLevelConfiguration",
  "networking.k8s.io/v1beta1 19 22 Ingress IngressClass=",
  "networking.k8s.io/v1beta1 34 37 IPAddress= ServiceCIDR=",
  "node.k8s.io/v1alpha1 0 24 RuntimeClass",
  "node.k8s.io/v1beta1 22 25 RuntimeClass=",
  "policy/v1alpha1 0 5 PodDisruptionBudget",
  "policy/v1beta1 21 25 PodDisruptionBudget PodSecurityPolicy",
  "policy/v1beta1 22 25 Eviction=",
  "rbac.authorization.k8s.io/v1alpha1 17 23 ClusterRole ClusterRoleBinding Role RoleBinding",
  "rbac.authorization.k8s.io/v1beta1 17 22 ClusterRole= ClusterRoleBinding= Role= RoleBinding=",
  "resource.k8s.io/v1alpha3 36 0 DeviceTaintRule",
  "resource.k8s.io/v1beta1 35 38 DeviceClass= ResourceClaim ResourceClaimTemplate ResourceSlice",
  "resource.k8s.io/v1beta2 36 39 DeviceClass= ResourceClaim= ResourceClaimTemplate= ResourceSlice=",
  "scheduling.k8s.io/v1alpha1 14 23 PriorityClass=",
  "scheduling.k8s.io/v1beta1 14 22 PriorityClass=",
  "settings.k8s.io/v1alpha1 0 20 PodPreset",
  "storage.k8s.io/v1alpha1 21 24 CSIStorageCapacity= VolumeAttachment=",
  "storage.k8s.io/v1alpha1 32 35 VolumeAttributesClass=",
  "storage.k8s.io/v1beta1 17 22 CSINode=",
  "storage.k8s.io/v1beta1 19 22 CSIDriver= StorageClass= VolumeAttachment=",
  "storage.k8s.io/v1beta1 24 27 CSIStorageCapacity=",
  "storage.k8s.io/v1beta1 34 37 VolumeAttributesClass=",
  "storagemigration.k8s.io/v1alpha1 33 35 StorageVersionMigration",
  "storagemigration.k8s.io/v1beta1 37 40 StorageVersionMigration",
  "v1 19 0 ComponentStatus",
  "v1 33 0 Endpoints",
];

export class Lifecycle {
  constructor(
    /** These are minors, or 0 for never. */
    readonly deprecated: i32,
    readonly removed: i32,
    /** This says whether an object means the same with only its apiVersion changed. */
    readonly readsTheSame: bool,
  ) {}

  isRemovedIn(minor: i32): bool {
    return this.removed > 0 && minor >= this.removed;
  }

  isDeprecatedIn(minor: i32): bool {
    return this.deprecated > 0 && minor >= this.deprecated;
  }
}

export function isPrerelease(apiVersion: string): bool {
  return holdsPart(apiVersion, "beta") || holdsPart(apiVersion, "alpha");
}

/** A version that is here to stay, or that never was, gives null. */
export function lifecycleOf(apiVersion: string, kind: string): Lifecycle | null {
  if (!isPrerelease(apiVersion) && kind != "Endpoints" && kind != "ComponentStatus") return null;
  const tabled = findKind(apiVersion, kind);
  const removed = tabled !== null && tabled.isGoneFrom(i32.MAX_VALUE) ? tabled.last + 1 : 0;
  const prefix = `${apiVersion} `;
  for (let i = 0; i < HISTORY.length; i++) {
    if (!HISTORY[i].startsWith(prefix)) continue;
    const readsTheSame = isOneOf(`${kind}=`, HISTORY[i]);
    if (!readsTheSame && !isOneOf(kind, HISTORY[i])) continue;
    const words = HISTORY[i].split(" ");
    return new Lifecycle(naturalNumber(words[1]), removed > 0 ? removed : naturalNumber(words[2]), readsTheSame);
  }
  return removed > 0 ? new Lifecycle(0, removed, false) : null;
}

function maturity(apiVersion: string): i32 {
  return apiVersion.includes("alpha") ? 0 : apiVersion.includes("beta") ? 1 : 2;
}

/** This gives the best apiVersion that has `kind` in Kubernetes 1.`minor`, in `group` if that is given; else "". */
export function bestApiVersion(kind: string, minor: i32, group: string | null): string {
  const all = apiVersions();
  const spelling = new ByteBuffer(kind.length);
  spelling.addText(kind);
  let best = "";
  // The table is sorted, so of equally mature versions the later one is the newer.
  for (let i = 0; i < all.size; i++) {
    const field = all.fieldAt(i).type.find(spelling.start, spelling.length);
    if (field === null || !field.existsIn(minor)) continue;
    const name = all.fieldAt(i).name;
    const lifecycle = lifecycleOf(name, kind);
    if ((group !== null && groupOf(name) != group) || (lifecycle !== null && lifecycle.isRemovedIn(minor))) continue;
    if (best == "" || maturity(name) >= maturity(best)) best = name;
  }
  return best;
}
