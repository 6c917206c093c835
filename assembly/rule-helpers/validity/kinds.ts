/** This file lists built-in kinds that are stored in a cluster, as the configuration files of its programs are not. */
import { hasDefinition } from "../../crd/check";
import { isKnownWorkload } from "../../operators/pod-templates";
import { isOneOf, Resource } from "../../sdk";

/** These are namespaced kinds whose names are DNS subdomains, or something stricter. */
export const NAMESPACED =
  "Pod PodTemplate ReplicationController Service Endpoints ConfigMap Secret ServiceAccount PersistentVolumeClaim LimitRange ResourceQuota Deployment ReplicaSet StatefulSet DaemonSet Job CronJob HorizontalPodAutoscaler Ingress NetworkPolicy EndpointSlice Lease";

/** These are such kinds outside namespaces. */
export const CLUSTER_WIDE =
  "Namespace Node PersistentVolume StorageClass IngressClass PriorityClass RuntimeClass ValidatingWebhookConfiguration MutatingWebhookConfiguration";

/** Their names need only fit in a URL. */
export const LOOSE_NAMESPACED = "Role RoleBinding PodDisruptionBudget";
export const LOOSE_CLUSTER_WIDE = "ClusterRole ClusterRoleBinding APIService CustomResourceDefinition";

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
