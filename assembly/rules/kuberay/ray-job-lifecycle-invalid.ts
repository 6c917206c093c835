/**
 * Finds Ray jobs whose deadlines, retries or clean-up KubeRay refuses.
 *
 * `suspend` and `ttlSecondsAfterFinished` both end in the cluster's deletion, so they need
 * `shutdownAfterJobFinishes`, which is off by default. Counts may not be negative, and deadlines must
 * be positive. KubeRay fails such a job before it starts.
 *
 * @severity error
 * @kinds ray.io/RayJob ray.io/RayCronJob
 * @fix unsafe It sets a missing `shutdownAfterJobFinishes`, so the cluster and its logs go when the job ends.
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Set `shutdownAfterJobFinishes: true`. For no deadline, leave the field out rather than setting 0.
 * @exempt While an older KubeRay, which ignores a TTL without shutdown, still runs the job.
 */
import { Node, Patch, RayJob, Report } from "../../sdk";

export function check(job: RayJob, report: Report): void {
  const suspend = job.spec.get("suspend");
  const ttl = job.spec.get("ttlSecondsAfterFinished");
  if (suspend.isTrue()) requireShutdown(job, suspend, report);
  if (ttl.number > 0) requireShutdown(job, ttl, report);
  requireAtLeast(0, ttl, report);
  requireAtLeast(0, job.spec.get("backoffLimit"), report);
  requireAtLeast(1, job.spec.get("activeDeadlineSeconds"), report);
  requireAtLeast(1, job.spec.get("preRunningDeadlineSeconds"), report);
}

function requireShutdown(job: RayJob, setting: Node, report: Report): void {
  const shutdown = job.spec.get("shutdownAfterJobFinishes");
  if (shutdown.exists() && !shutdown.isFalse()) return;
  const finding = report
    .add(setting, `${setting.key}: ${setting.shown} needs shutdownAfterJobFinishes: true`)
    .help(`set that, or remove ${setting.key}`)
    .identifiedBy("shutdownAfterJobFinishes");
  // With any of these, the author may well mean the cluster to stay.
  const mayKeepCluster = shutdown.isFalse() || job.spec.has("deletionStrategy") || job.selectsCluster();
  if (!mayKeepCluster) finding.unsafeFix(Patch.setBool(shutdown, true));
}

function requireAtLeast(lowest: i32, setting: Node, report: Report): void {
  if (setting.number < <f64>lowest) {
    report
      .add(setting, `${setting.key} is ${setting.shown}, below the minimum of ${lowest}`)
      .help("raise it, or leave it out")
      .measuring(<f64>lowest - setting.number);
  }
}
