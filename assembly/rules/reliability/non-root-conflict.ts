/**
 * Finds containers that must not run as root and are told to run as user 0.
 *
 * The API server accepts the pod, but the kubelet refuses to start the container. Either setting may
 * come from the pod's `securityContext`.
 *
 * @severity error
 * @alias chant:WK8204
 * @mend Set `runAsUser` to another user. If the container does need root, set `runAsNonRoot: false` on
 * that container.
 * @exempt When a mutating webhook replaces the user before the pod is stored.
 */
import { runsOnWindows } from "../../rule-helpers/windows";
import { Container, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const user = container.effective("runAsUser");
  if (user.number != 0 || !container.effective("runAsNonRoot").isTrue() || runsOnWindows(container.pod)) return;

  report
    .add(user, `${container.label} has runAsNonRoot: true and runAsUser: 0, so it cannot start`)
    .help("choose another user, or set runAsNonRoot: false on this container");
}
