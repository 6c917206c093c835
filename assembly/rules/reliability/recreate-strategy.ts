/**
 * Finds Deployments behind a Service that stop all their pods before they start new ones.
 *
 * The Service has no endpoints during each rollout, and none until someone steps in if the new
 * version fails. Pods with a PersistentVolumeClaim are skipped, since two of them may not be able
 * to mount it at once.
 *
 * @severity info
 * @kinds apps/Deployment apps.openshift.io/DeploymentConfig
 * @reads Service
 * @alias kube-linter:no-rolling-update-strategy kube-score:deployment-strategy
 * @alias kubescape:C-0305
 * @mend Remove `strategy`, which gives a rolling update.
 * @exempt When two versions must never run at once, or there is no room for one more pod, as with a GPU.
 */
import { isBehindService } from "../../rule-helpers/services";
import { Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const type = pod.resource.spec.get("strategy", "type");
  if (!type.is("Recreate") || pod.volumes.some((volume) => volume.has("persistentVolumeClaim"))) return;
  if (!isBehindService(pod, report.others)) return;

  report
    .add(type, "the strategy Recreate leaves the pods' Service without endpoints during each rollout")
    .help("use a rolling update");
}
