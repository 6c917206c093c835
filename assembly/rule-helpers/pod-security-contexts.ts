/** This lists the places where a pod spec sets security options: its own `securityContext` and each container's. */
import { Container, Node, Pod } from "../sdk";

export class SecurityContext {
  constructor(
    readonly node: Node,
    private readonly pod: Pod,
    readonly container: Container | null,
  ) {}

  /** This says how a message names the pod or container that has it. */
  get owner(): string {
    const container = this.container;
    return container !== null ? container.label : this.pod.label;
  }
}

/** This gives all that are written. Pod Security judges the pod's even where every container overrides it. */
export function securityContextsOf(pod: Pod): SecurityContext[] {
  const contexts: SecurityContext[] = [];
  if (pod.securityContext.isMap()) contexts.push(new SecurityContext(pod.securityContext, pod, null));
  for (let i = 0; i < pod.containers.length; i++) {
    const container = pod.containers[i];
    if (container.securityContext.isMap())
      contexts.push(new SecurityContext(container.securityContext, pod, container));
  }
  return contexts;
}

/** This says whether neither the container nor its pod sets `key`. A mistyped context of the pod proves nothing. */
export function isLeftUnset(container: Container, key: string): bool {
  const inherited = container.pod.securityContext;
  return !container.effective(key).exists() && (inherited.isMap() || !inherited.exists());
}
