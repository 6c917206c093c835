/** This file lists built-in kinds that are stored in a cluster, as the configuration files of its programs are not. */
import { hasDefinition } from "../../crd/check";
import { isKnownWorkload } from "../../operators/pod-templates";
import { isOneOf, Node, Resource } from "../../sdk";

/** These are namespaced kinds whose names are DNS subdomains, or something stricter. */
export const NAMESPACED =
  "Pod PodTemplate ReplicationController Service Endpoints ConfigMap Secret ServiceAccount PersistentVolumeClaim LimitRange ResourceQuota Deployment ReplicaSet StatefulSet DaemonSet Job CronJob HorizontalPodAutoscaler Ingress NetworkPolicy EndpointSlice Lease ControllerRevision CSIStorageCapacity ResourceClaim ResourceClaimTemplate";

/** These are such kinds outside namespaces. */
export const CLUSTER_WIDE =
  "Namespace Node PersistentVolume StorageClass IngressClass PriorityClass RuntimeClass ValidatingWebhookConfiguration MutatingWebhookConfiguration ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding MutatingAdmissionPolicy MutatingAdmissionPolicyBinding FlowSchema PriorityLevelConfiguration CSIDriver CSINode VolumeAttachment VolumeAttributesClass DeviceClass ResourceSlice ServiceCIDR";

/** Their names need only fit in a URL. */
export const LOOSE_NAMESPACED = "Role RoleBinding PodDisruptionBudget";
export const LOOSE_CLUSTER_WIDE =
  "ClusterRole ClusterRoleBinding APIService CustomResourceDefinition CertificateSigningRequest IPAddress";

export function isBuiltInOf(resource: Resource, kinds: string): bool {
  return isOneOf(resource.kind, kinds) && resource.isBuiltIn();
}

/**
 * This says whether the object is meant for a cluster. Other tools' files have an apiVersion and a kind too, and rules
 * of their own.
 */
export function isStored(resource: Resource): bool {
  if (!resource.isBuiltIn())
    return isKnownWorkload(resource) || resource.metadata.has("namespace") || hasDefinition(resource);
  return (
    isBuiltInOf(resource, NAMESPACED) ||
    isBuiltInOf(resource, CLUSTER_WIDE) ||
    isBuiltInOf(resource, LOOSE_NAMESPACED) ||
    isBuiltInOf(resource, LOOSE_CLUSTER_WIDE)
  );
}

/** This says whether a finalizer has no domain, although it is none of Kubernetes' own. */
export function isOwnFinalizer(name: Node): bool {
  return name.isString() && !name.text.includes("/") && !isOneOf(name.text, "kubernetes orphan foregroundDeletion");
}

/** The server asks for a domain only in the kinds that share the validation of the core group. */
export function mayHaveOwnFinalizers(resource: Resource): bool {
  return (
    !resource.isBuiltIn() ||
    isOneOf(
      resource.group,
      "admissionregistration.k8s.io apiextensions.k8s.io apiregistration.k8s.io coordination.k8s.io node.k8s.io policy",
    )
  );
}
