/** This lists the annotations that chose a seccomp profile before the field did. The API server refuses a pod where the two differ. */
import { Container, isOneOf, Node, Pod } from "../sdk";

/** This gives the container's own, or with null the pod's. */
export function seccompAnnotation(pod: Pod, container: Container | null): Node {
  const key =
    container !== null
      ? `container.seccomp.security.alpha.kubernetes.io/${container.name}`
      : "seccomp.security.alpha.kubernetes.io/pod";
  return pod.metadata.get("annotations", key);
}

export function namesRuntimeDefault(annotation: Node): bool {
  return isOneOf(annotation.text, "runtime/default docker/default");
}

export function allowsRuntimeDefault(annotation: Node): bool {
  return !annotation.exists() || namesRuntimeDefault(annotation);
}
