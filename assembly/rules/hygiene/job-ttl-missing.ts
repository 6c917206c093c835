/**
 * Finds Jobs that nothing deletes once they finish.
 *
 * They and their pods pile up in the API server. A Job that has an owner, such as a CronJob, or a
 * hook deletion policy of Helm or Argo CD is cleaned up already.
 *
 * @severity off
 * @kinds batch/Job
 * @alias kube-linter:job-ttl-seconds-after-finished
 * @mend Set `ttlSecondsAfterFinished`, long enough for someone to read the logs of a failure.
 * @exempt For Jobs that Flux or Argo CD keeps in sync: they would create a deleted Job, and run it, again.
 */
import { Report, Resource } from "../../sdk";

export function check(job: Resource, report: Report): void {
  const ttl = job.spec.get("ttlSecondsAfterFinished");
  if (ttl.exists() || job.metadata.get("ownerReferences").size > 0) return;
  if (job.annotations.has("helm.sh/hook-delete-policy") || job.annotations.has("argocd.argoproj.io/hook-delete-policy"))
    return;

  report.add(ttl, "the Job has no ttlSecondsAfterFinished").help("set it to how long the finished Job should be kept");
}
