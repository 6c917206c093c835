/**
 * Finds pods that declare a port, or are behind a Service, and have no readiness probe in any container.
 *
 * Such a pod counts as ready as soon as its processes start. It gets requests before it can answer
 * them, and a rollout goes on although the new version is broken. Pods that run to completion are skipped.
 *
 * @severity warning
 * @kinds Pod apps/Deployment apps/StatefulSet apps/DaemonSet argoproj.io/Rollout
 * @kinds apps.openshift.io/DeploymentConfig apps.kruise.io/StatefulSet apps.kruise.io/DaemonSet
 * @consults Service
 * @alias chant:WK8301 kube-linter:no-readiness-probe kube-score:pod-probes polaris:readinessProbeMissing
 * @alias kubewarden:probes
 * @alias checkov:CKV_K8S_9 kubescape:C-0018
 * @mend Add a `readinessProbe` that succeeds only while the container can serve.
 * @exempt When nothing depends on the port being ready, as with one that only serves metrics.
 */
import { runsToCompletion, takesProbes } from "../../rule-helpers/probes";
import { isBehindService } from "../../rule-helpers/services";
import { Container, Finding, Pod, Report, Role } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  if (runsToCompletion(pod)) return;
  const containers = pod.containers.filter((container) => takesProbes(container));
  if (containers.some((container) => container.node.has("readinessProbe"))) return;
  const serving = containers.findIndex((container) => container.get("ports").size > 0);
  if (serving >= 0) {
    reportMissing(containers[serving], "declares a port", report);
    return;
  }
  const main = containers.findIndex((container) => container.role == Role.Regular);
  if (main < 0 || !isBehindService(pod, report.others)) return;
  reportMissing(containers[main], "is behind a Service", report).fromOthers();
}

function reportMissing(server: Container, reason: string, report: Report): Finding {
  return report
    .add(server.get("readinessProbe"), `${server.label} ${reason} but has no readiness probe`)
    .help("add a readinessProbe that succeeds only while it can serve")
    .about(server.pod.spec)
    .grants("readinessProbe", []);
}
