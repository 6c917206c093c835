import { Pod } from "../sdk";

/** This is wider than `Pod.isWindows`, which follows Pod Security: many Windows workloads only select their nodes. */
export function runsOnWindows(pod: Pod): bool {
  return pod.isWindows() || pod.spec.get("nodeSelector", "kubernetes.io/os").is("windows");
}
