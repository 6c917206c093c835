/**
 * Finds long-running containers without a liveness probe.
 *
 * If such a container hangs, nothing restarts it. A careless probe does more harm than none, since
 * it restarts containers that are only busy.
 *
 * @severity off
 * @kinds Pod apps/Deployment apps/StatefulSet apps/DaemonSet argoproj.io/Rollout
 * @kinds apps.openshift.io/DeploymentConfig apps.kruise.io/StatefulSet apps.kruise.io/DaemonSet
 * @alias chant:WK8301 kube-linter:no-liveness-probe polaris:livenessProbeMissing
 * @alias checkov:CKV_K8S_8 kubescape:C-0056
 * @mend Add a `livenessProbe` that tests the process itself, and none of the services that it calls.
 * @exempt For programs that exit by themselves when they cannot go on.
 */
import { runsToCompletion, takesProbes } from "../../rule-helpers/probes";
import { Container, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const probe = container.get("livenessProbe");
  if (probe.exists() || !takesProbes(container) || runsToCompletion(container.pod)) return;

  report
    .add(probe, `${container.label} has no liveness probe`)
    .help("add a livenessProbe that fails only when it hangs");
}
