/** This file chooses which built-in schemas an object is held to, and how firmly. */

import { Node } from "../document/node";
import { Report } from "../engine/report";
import { Severity } from "../findings/rule";
import { Pod } from "../kubernetes/pod";
import { Resource } from "../kubernetes/resource";
import { extraPodFields, isInKnownKind, replacedVolumes, severityOfMissingField } from "../operators/pod-templates";
import { lifecycleOf } from "./history";
import { checkUnknownKind, reportTooNewKind } from "./kinds";
import { findKind, objectMetaType, podSpecType, Type } from "./table";
import { Walk } from "./walk";

/** This says whether the table knows this apiVersion and kind, if only as removed. KubeRay's kinds count. */
export function hasBuiltInSchema(resource: Resource): bool {
  return (
    findKind(resource.apiVersion, resource.kind) !== null || lifecycleOf(resource.apiVersion, resource.kind) !== null
  );
}

/** This checks an object that no CRD of the input describes. */
export function checkBuiltInSchema(resource: Resource, report: Report): void {
  const lifecycle = lifecycleOf(resource.apiVersion, resource.kind);
  if ((lifecycle !== null && lifecycle.isRemovedIn(report.kubernetesMinor)) || isEncrypted(resource)) return;
  const kind = findKind(resource.apiVersion, resource.kind);
  if (kind === null) {
    if (checkUnknownKind(resource, report) || !resource.group.includes(".")) return;
    checkMetadata(resource, report);
    checkPods(resource, report, Severity.Warning);
  } else if (kind.isTooNewFor(report.kubernetesMinor)) {
    reportTooNewKind(resource, report, kind);
  } else if (kind.type.isCustom) {
    checkMetadata(resource, report);
    checkOperatorKind(resource, report, kind.type);
  } else {
    const walk = new Walk(report, resource.root, kind.type);
    walk.dropped = replacedVolumes(resource);
    walk.run();
  }
}

/** This checks what a CRD leaves unsaid: `metadata`, and what fails only when a pod is made. */
export function checkBeyondDefinition(resource: Resource, report: Report): void {
  if (isEncrypted(resource)) return;
  checkMetadata(resource, report);
  checkPods(resource, report, Severity.Off);
}

/** SOPS turns values into strings and adds a field of its own, and undoes both before the object is applied. */
export function isEncrypted(resource: Resource): bool {
  return resource.root.has("sops") && resource.root.get("sops").has("mac");
}

function checkMetadata(resource: Resource, report: Report): void {
  new Walk(report, resource.metadata, objectMetaType()).run();
}

function checkOperatorKind(resource: Resource, report: Report, type: Type): void {
  const walk = new Walk(report, resource.root, type);
  walk.unknownFields = Severity.Warning;
  walk.refusesFractions = true;
  walk.run();
}

function checkPods(resource: Resource, report: Report, unknownFields: Severity): void {
  const pods = resource.pods;
  for (let i = 0; i < pods.length; i++) {
    const pod = pods[i];
    if (!isInKnownKind(pod) || (pod.isPartial && !resource.isUnused())) continue;
    walkIn(pod, pod.spec, podSpecType(), report, unknownFields);
    if (pod.metadata !== resource.metadata) walkIn(pod, pod.metadata, objectMetaType(), report, unknownFields);
  }
}

function walkIn(pod: Pod, node: Node, type: Type, report: Report, unknownFields: Severity): void {
  const walk = new Walk(report, node, type);
  walk.unknownFields = unknownFields;
  walk.missingFields = severityOfMissingField(pod);
  walk.skipped = extraPodFields(pod);
  walk.run();
}
