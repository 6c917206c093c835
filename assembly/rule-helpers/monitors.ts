import { ANY_NAMESPACE, Resource } from "../sdk";

/** This gives the namespaces in which a ServiceMonitor or a PodMonitor looks for targets. */
export function namespacesWatchedBy(monitor: Resource): string[] {
  const selector = monitor.spec.get("namespaceSelector");
  if (selector.get("any").isTrue()) return [ANY_NAMESPACE];
  const names = selector.get("matchNames").strings();
  return names.length > 0 ? names : [monitor.namespace];
}
