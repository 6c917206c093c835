/** This file knows what happens to a pod template on its way to becoming a pod. */

import { Node } from "../document/node";
import { select } from "../document/path";
import { Severity } from "../findings/rule";
import { podSpecPaths } from "../known-kinds/pod-locations";
import { Container } from "../kubernetes/container";
import { Pod } from "../kubernetes/pod";
import { Resource } from "../kubernetes/resource";

/** Istio completes a container whose image is `auto`: its image, resources, probes and security context. */
export function isInjected(container: Container): bool {
  return container.get("image").is("auto");
}

/** Knative names containers and rewrites their ports and probes. */
export function isKnative(pod: Pod): bool {
  return pod.resource.group == "serving.knative.dev";
}

/** This gives the fields that the operator takes in a pod spec besides those of Kubernetes, separated by spaces. */
export function extraPodFields(pod: Pod): string {
  return isKnative(pod) ? "containerConcurrency timeoutSeconds responseStartTimeoutSeconds idleTimeoutSeconds" : "";
}

/** KubeRay is known to pass a template on as it is. Other operators may complete theirs, and Knative does. */
export function severityOfMissingField(pod: Pod): Severity {
  return pod.resource.group == "ray.io" ? Severity.Error : isKnative(pod) ? Severity.Off : Severity.Warning;
}

/** This says whether the pod spec is in a kind that we know. Of one found by its shape, we cannot say what the operator adds. */
export function isInKnownKind(pod: Pod): bool {
  return isKnownWorkload(pod.resource);
}

export function isKnownWorkload(resource: Resource): bool {
  return resource.group == "ray.io" || podSpecPaths(resource.group, resource.kind) != "";
}

/** This says whether a workload in a file that nothing uses is evidently only a part of one. */
export function isUnusedPatch(resource: Resource): bool {
  const pods = resource.isUnused() ? resource.pods : null;
  for (let i = 0; pods !== null && i < pods.length; i++) {
    if (pods[i].isPartial) return true;
  }
  return false;
}

/** This says whether a workload looks like a patch: it has no selector, and no labels or not all of its images either. */
export function isFragment(resource: Resource): bool {
  if (resource.root.has("$patch") || isUnusedPatch(resource)) return true;
  if (resource.group != "apps" || !resource.spec.isMap() || resource.spec.has("selector")) return false;
  const template = resource.spec.get("template");
  const containers = template.get("spec", "containers").items();
  return (
    template.get("metadata", "labels").size == 0 ||
    containers.length == 0 ||
    containers.some((container) => !container.has("image"))
  );
}

/** In a StatefulSet, a claim template replaces the volume of its name before the API server validates the pod. */
export function replacedVolumes(resource: Resource): Set<Node> | null {
  if (!resource.is("apps", "StatefulSet")) return null;
  const claims = select(resource.spec, "volumeClaimTemplates[].metadata.name");
  const names = new Set<string>();
  for (let i = 0; i < claims.length; i++) names.add(claims[i].text);
  const volumes = select(resource.spec, "template.spec.volumes[]");
  const replaced = new Set<Node>();
  for (let i = 0; i < volumes.length; i++) {
    if (names.has(volumes[i].get("name").text)) replaced.add(volumes[i]);
  }
  return replaced;
}
