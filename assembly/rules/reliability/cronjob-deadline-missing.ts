/**
 * Finds CronJobs without `startingDeadlineSeconds`.
 *
 * A run that was missed, during an outage or while the CronJob was suspended, then starts however
 * late it is.
 *
 * @severity off
 * @kinds batch/CronJob
 * @alias kube-score:cronjob-has-deadline
 * @mend Set `startingDeadlineSeconds` to the longest delay after which a run is still of use, and at least 10.
 * @exempt When a late run is better than none, as with a backup.
 */
import { Report, Resource } from "../../sdk";

export function check(cronJob: Resource, report: Report): void {
  const deadline = cronJob.spec.get("startingDeadlineSeconds");
  if (deadline.exists()) return;

  report.add(deadline, "the CronJob has no startingDeadlineSeconds").help("set it to how late a run may still start");
}
