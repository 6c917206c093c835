/**
 * Finds settings of a Ray job that do not go with the way it is submitted.
 *
 * Suspending and retrying delete the cluster, so a job on someone else's cluster can do neither. An
 * interactive job cannot be retried. In `SidecarMode` the submitter is a container of the job's own
 * head, which must not restart. KubeRay fails such a job before it starts.
 *
 * @severity error
 * @kinds ray.io/RayJob ray.io/RayCronJob
 * @fix unsafe It sets the head's `restartPolicy` to `Never`, so a head that fails is not restarted.
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Remove the setting, or use the default `K8sJobMode` with a `rayClusterSpec`, which allows them all.
 * @exempt When your KubeRay is of another version, and accepts the combination.
 */
import { checkNeverRestarts } from "../../rule-helpers/ray-restart-policy";
import { Node, RayGroup, RayJob, Report } from "../../sdk";

export function check(job: RayJob, report: Report): void {
  const mode = job.spec.get("submissionMode");
  const backoffLimit = job.spec.get("backoffLimit");
  if (job.selectsCluster()) {
    const suspend = job.spec.get("suspend");
    if (suspend.isTrue()) conflict(suspend, "clusterSelector", report);
    if (backoffLimit.number > 0) conflict(backoffLimit, "clusterSelector", report);
    if (mode.is("SidecarMode")) conflict(mode, "clusterSelector", report);
  }
  if (mode.is("InteractiveMode") && backoffLimit.number > 0) conflict(backoffLimit, "InteractiveMode", report);
  if (mode.is("SidecarMode")) {
    if (job.spec.has("submitterPodTemplate")) conflict(job.spec.get("submitterPodTemplate"), "SidecarMode", report);
    if (job.spec.has("submitterConfig")) conflict(job.spec.get("submitterConfig"), "SidecarMode", report);
    checkNeverRestarts(new RayGroup(job.spec.get("rayClusterSpec", "headGroupSpec"), true), "SidecarMode", report);
  }
}

function conflict(setting: Node, rival: string, report: Report): void {
  const label = setting.scalar == "" ? setting.key : `${setting.key}: ${setting.scalar}`;
  report
    .add(setting, `${label} cannot be used with ${rival}`)
    .help(`remove ${setting.key}, or do without ${rival}`)
    .identifiedBy(rival);
}
