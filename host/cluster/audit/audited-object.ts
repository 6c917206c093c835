/** An audit keeps two things about an object: who made it, and whether its findings count. */

import { SYSTEM_NAMESPACES } from "../../model/kinds.ts";
import type { Finding } from "../../model/results.ts";
import { qualifiedKind } from "../../util/api-version.ts";
import { valueAt } from "../../util/values.ts";
import type { LiveObject, OwnerReference } from "../client/client.ts";
import { condition } from "../client/fields.ts";
import { controllerOf, isMadeFromTemplate } from "../client/kinds.ts";

export interface AuditedObject {
  object: Finding["object"];
  uid?: string;
  controller?: OwnerReference;
  /** An operator made it, and not one of Kubernetes' own controllers. */
  isFromOperator?: boolean;
  /** The user cannot or need not mend its findings. */
  isSkipped?: boolean;
  /** The policies that `scaffold` writes are not asked about its creation. */
  bypassesAdmission?: boolean;
}

/** An earlier revision or run shows a template as it once was. */
function isFinished(object: LiveObject): boolean {
  if (object.metadata.deletionTimestamp) return true;
  if (object.kind === "Job") return ["Complete", "Failed"].some((type) => condition(object, type, "True"));
  if (object.kind === "Pod") return ["Succeeded", "Failed"].includes(String(valueAt(object, "status.phase")));
  const isRevision = object.kind === "ReplicaSet" || object.kind === "ReplicationController";
  return isRevision && valueAt(object, "spec.replicas") === 0;
}

/** The control plane writes these, and writes them again if they are changed or deleted. */
function isWrittenByControlPlane(object: LiveObject): boolean {
  const { name, namespace, labels, annotations } = object.metadata;
  switch (qualifiedKind(object)) {
    case "ConfigMap":
      return name === "kube-root-ca.crt";
    case "Service":
      return name === "kubernetes" && namespace === "default";
    case "networking.k8s.io/ServiceCIDR":
      return name === "kubernetes";
    case "scheduling.k8s.io/PriorityClass":
      return name.startsWith("system-");
    case "apiregistration.k8s.io/APIService":
      return labels?.["kube-aggregator.kubernetes.io/automanaged"] !== undefined;
    case "flowcontrol.apiserver.k8s.io/FlowSchema":
    case "flowcontrol.apiserver.k8s.io/PriorityLevelConfiguration":
      return annotations?.["apf.kubernetes.io/autoupdate-spec"] === "true";
    default:
      return (
        object.apiVersion.startsWith("rbac.authorization.k8s.io/") &&
        labels?.["kubernetes.io/bootstrapping"] === "rbac-defaults"
      );
  }
}

function bypassesAdmission(object: LiveObject): boolean {
  const { name, namespace = "" } = object.metadata;
  const kind = qualifiedKind(object);
  if (kind === "ServiceAccount" && name === "default") return true;
  return SYSTEM_NAMESPACES.includes(kind === "Namespace" ? name : namespace);
}

export function auditedObjectOf(live: LiveObject): AuditedObject {
  const { apiVersion, kind, metadata } = live;
  const controller = controllerOf(live);
  return {
    object: { apiVersion, kind, namespace: metadata.namespace, name: metadata.name },
    uid: metadata.uid,
    controller,
    isFromOperator: controller && !isMadeFromTemplate(live),
    isSkipped: controller ? isFinished(live) : isWrittenByControlPlane(live),
    bypassesAdmission: bypassesAdmission(live),
  };
}
