/** Lists the API versions that a cluster serves: those of Kubernetes itself, and those that a CRD adds. */

import { childOf } from "../../document/node.ts";
import { listAt, textAt, valueAt } from "../../util/values.ts";

export const NEWEST_MINOR = 37;

/**
 * These are on by default, with the kinds of their subresources, which Helm lists too. A kind that is not in all
 * versions since 1.25 has its first and last minor, as in `@26..31`.
 */
const BUILT_IN: Record<string, string> = {
  v1: `Binding ComponentStatus ConfigMap Endpoints Event Eviction LimitRange Namespace Node NodeProxyOptions
    PersistentVolume PersistentVolumeClaim Pod PodAttachOptions PodExecOptions PodPortForwardOptions PodProxyOptions
    PodTemplate ReplicationController ResourceQuota Scale Secret Service ServiceAccount ServiceProxyOptions TokenRequest`,
  "admissionregistration.k8s.io/v1": `MutatingAdmissionPolicy@36.. MutatingAdmissionPolicyBinding@36..
    MutatingWebhookConfiguration ValidatingAdmissionPolicy@30.. ValidatingAdmissionPolicyBinding@30..
    ValidatingWebhookConfiguration`,
  "apiextensions.k8s.io/v1": "CustomResourceDefinition",
  "apiregistration.k8s.io/v1": "APIService",
  "apps/v1": "ControllerRevision DaemonSet Deployment ReplicaSet Scale StatefulSet",
  "authentication.k8s.io/v1": "SelfSubjectReview@28.. TokenReview",
  "authorization.k8s.io/v1":
    "LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview",
  "autoscaling/v1": "HorizontalPodAutoscaler",
  "autoscaling/v2": "HorizontalPodAutoscaler",
  "autoscaling/v2beta2": "HorizontalPodAutoscaler@..25",
  "batch/v1": "CronJob Job",
  "certificates.k8s.io/v1": "CertificateSigningRequest ClusterTrustBundle@37.. PodCertificateRequest@37..",
  "coordination.k8s.io/v1": "Lease",
  "discovery.k8s.io/v1": "EndpointSlice",
  "events.k8s.io/v1": "Event",
  "flowcontrol.apiserver.k8s.io/v1": "FlowSchema@29.. PriorityLevelConfiguration@29..",
  "flowcontrol.apiserver.k8s.io/v1beta1": "FlowSchema@..25 PriorityLevelConfiguration@..25",
  "flowcontrol.apiserver.k8s.io/v1beta2": "FlowSchema@..28 PriorityLevelConfiguration@..28",
  "flowcontrol.apiserver.k8s.io/v1beta3": "FlowSchema@26..31 PriorityLevelConfiguration@26..31",
  "networking.k8s.io/v1": "IPAddress@33.. Ingress IngressClass NetworkPolicy ServiceCIDR@33..",
  "node.k8s.io/v1": "RuntimeClass",
  "policy/v1": "PodDisruptionBudget",
  "rbac.authorization.k8s.io/v1": "ClusterRole ClusterRoleBinding Role RoleBinding",
  "resource.k8s.io/v1":
    "DeviceClass@34.. DeviceTaintRule@37.. ResourceClaim@34.. ResourceClaimTemplate@34.. ResourceSlice@34..",
  "scheduling.k8s.io/v1": "PriorityClass",
  "storage.k8s.io/v1": "CSIDriver CSINode CSIStorageCapacity StorageClass VolumeAttachment VolumeAttributesClass@34..",
  "storage.k8s.io/v1beta1": "CSIStorageCapacity@..26",
  "storagemigration.k8s.io/v1": "StorageVersionMigration@37..",
};

/** Like all lists here, it has both `group/version` and `group/version/Kind`. */
export function builtInVersions(minor: number): string[] {
  return Object.entries(BUILT_IN).flatMap(([apiVersion, kinds]) => {
    const served = kinds.split(/\s+/).flatMap((entry) => {
      const [kind, first, last] = entry.split(/@|\.\./);
      return minor >= Number(first || 0) && minor <= Number(last || minor) ? [`${apiVersion}/${kind}`] : [];
    });
    return served.length > 0 ? [apiVersion, ...served] : [];
  });
}

/** Gives what a CRD serves, or the CRDs in a List. Any other object gives nothing. */
export function versionsDefinedBy(object: unknown): string[] {
  if (childOf(object, "kind") !== "CustomResourceDefinition") return listAt(object, "items").flatMap(versionsDefinedBy);
  const [group, kind] = [valueAt(object, "spec.group"), valueAt(object, "spec.names.kind")];
  return listAt(object, "spec.versions")
    .filter((version) => childOf(version, "served") !== false)
    .flatMap((version) => [`${group}/${textAt(version, "name")}`, `${group}/${textAt(version, "name")}/${kind}`]);
}
