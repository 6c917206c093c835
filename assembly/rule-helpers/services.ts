import { Node, Others, Pod, Resource, Selector } from "../sdk";
import { isLiteral } from "./references";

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

/** This says whether a port of one of the Services may have the value `wanted` in `field`. */
export function anyMayHavePort(services: Resource[], field: string, wanted: Node): bool {
  for (let i = 0; i < services.length; i++) {
    if (services[i].spec.get("type").is("ExternalName")) return true;
    const ports = services[i].spec.get("ports");
    if (ports.exists() && !ports.isList()) return true;
    for (let port = ports.firstChild; port !== null; port = port!.next) {
      const value = port.get(field);
      if (value.scalar == wanted.scalar || (value.exists() && !isLiteral(value.scalar))) return true;
    }
  }
  return false;
}
