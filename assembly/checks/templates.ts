/** What happens to a pod template on its way to becoming a pod. */
import { podSpecPaths } from "../kubernetes/pod-locations";
import { Container, Pod } from "../sdk";

/** Istio completes a container whose image is `auto`: its image, resources, probes and security context. */
export function isInjected(container: Container): bool {
  return container.get("image").is("auto");
}

/** Knative names containers and rewrites their ports and probes. */
export function isKnative(pod: Pod): bool {
  return pod.resource.group == "serving.knative.dev";
}

/** Whether the pod spec is in a kind that we know. Of one found by its shape, we cannot say what the operator adds. */
export function isInKnownKind(pod: Pod): bool {
  const resource = pod.resource;
  return resource.group == "ray.io" || podSpecPaths(resource.group, resource.kind) != "";
}
