import { Others, Pod, Resource, Selector } from "../sdk";

/** This gives null for a Service that takes its endpoints from elsewhere. */
export function podSelectorOf(service: Resource): Selector | null {
  const selector = Selector.ofLabels(service.spec.get("selector"));
  return selector.isEmpty() || service.spec.get("type").is("ExternalName") ? null : selector;
}

/** A Service without ports, or one that publishes pods that are not ready, is there for peers to find each other. */
function trafficSelectorOf(service: Resource): Selector | null {
  const isForDiscovery = service.spec.get("ports").size == 0 || service.spec.get("publishNotReadyAddresses").isTrue();
  return isForDiscovery ? null : podSelectorOf(service);
}

/** This says whether a Service sends requests to the pod. */
export function isBehindService(pod: Pod, others: Others): bool {
  return others.selecting("Service", pod.resource.namespace, trafficSelectorOf, pod.labels).isFound();
}

export function isHeadless(service: Resource): bool {
  return service.spec.get("clusterIP").is("None") || service.spec.get("clusterIPs").includes("None");
}
