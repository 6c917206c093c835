/** Says which kinds are workloads, and which controller made an object. */
import { qualifiedKind } from "../../util/api-version.ts";
import type { LiveObject, OwnerReference } from "./client.ts";

const TEMPLATE_KINDS = [
  "ReplicationController",
  "apps/Deployment",
  "apps/ReplicaSet",
  "apps/StatefulSet",
  "apps/DaemonSet",
  "batch/Job",
  "batch/CronJob",
];

/** An operator's workloads are seen through their Pods. */
export const WORKLOAD_KINDS = ["Pod", ...TEMPLATE_KINDS];

/** A static pod is owned by its node, which did not make it from any spec. */
export function controllerOf({ metadata }: LiveObject): OwnerReference | undefined {
  return metadata.ownerReferences?.find((owner) => owner.controller === true && qualifiedKind(owner) !== "Node");
}

/** Says whether one of Kubernetes' own controllers made it from a pod template. */
export function isMadeFromTemplate(object: LiveObject): boolean {
  const owner = controllerOf(object);
  return owner !== undefined && TEMPLATE_KINDS.includes(qualifiedKind(owner));
}
