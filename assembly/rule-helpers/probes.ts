import { isInjected } from "../operators/pod-templates";
import { Container, isOneOf, Pod } from "../sdk";

/** This says whether the pod is meant to exit, as a Job's is. */
export function runsToCompletion(pod: Pod): bool {
  return isOneOf(pod.spec.get("restartPolicy").text, "Never OnFailure");
}

/** This says whether it is for the author to give this container probes. */
export function takesProbes(container: Container): bool {
  return container.isLongRunning() && !isInjected(container);
}
