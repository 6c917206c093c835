/** This file knows the pods that later versions of the standards excuse from some checks. */
import { Level, Pod, Standard } from "../sdk";

/** Windows has no capabilities, seccomp or privilege escalation. */
export function isExcusedAsWindows(pod: Pod, standard: Standard): bool {
  return standard.since(25) && pod.isWindows();
}

/** Restricted runs its own capability and seccomp checks in place of baseline's, so its waiver covers both. */
export function isTwinExcusedAsWindows(pod: Pod, standard: Standard): bool {
  return standard.level == Level.Restricted && isExcusedAsWindows(pod, standard);
}

/** Root in a user namespace is not root on the node. */
export function isExcusedByUserNamespace(pod: Pod, standard: Standard): bool {
  return standard.since(35) && pod.spec.get("hostUsers").isFalse();
}
