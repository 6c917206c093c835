/**
 * Finds counts, periods and user IDs that are outside the range which the API server allows.
 *
 * Replicas, retries and the like cannot be negative, and a deadline is at least a second. A Deployment
 * must be given longer to progress than its pods take to count as ready.
 *
 * @severity error
 * @kinds workloads
 * @scope unvalidated
 * @mend Use 0 to ask for none, and leave a field out to get its default.
 * @exempt When a later step, such as a patch or a mutating webhook, replaces the number.
 */

import { CONTROLLERS, jobSpecs } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { Report, Resource } from "../../sdk";

const DEFAULT_PROGRESS_DEADLINE = 600;

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const controllers = object.inKind(CONTROLLERS).at("spec");
  controllers.at("replicas|minReadySeconds").and(controllers.at("ordinals.start")).mustBeWithin(0);
  controllers.inKind("Deployment DaemonSet").at("revisionHistoryLimit").mustBeWithin(0);
  jobSpecs(object)
    .at("parallelism|completions|backoffLimit|activeDeadlineSeconds|ttlSecondsAfterFinished")
    .and(object.inKind("CronJob").at("spec.startingDeadlineSeconds|successfulJobsHistoryLimit|failedJobsHistoryLimit"))
    .mustBeAtLeast(0);

  const pods = object.pods;
  const contexts = pods.and(object.containers).at("securityContext");
  contexts.at("runAsUser|runAsGroup|fsGroup|supplementalGroups[]").mustBeWithin(0);
  if (controllers.nodes.length == 0) {
    pods.at("activeDeadlineSeconds").mustBeWithin(1);
    return;
  }
  pods.at("activeDeadlineSeconds").reject("only a Job or a bare Pod allows", "remove it");

  const deadline = resource.spec.get("progressDeadlineSeconds");
  const ready = resource.spec.get("minReadySeconds");
  if (resource.apiVersion != "apps/v1" || resource.kind != "Deployment") return;
  if (deadline.integerOr(DEFAULT_PROGRESS_DEADLINE) > max<i64>(0, ready.integerOr(0))) return;
  if (deadline.exists()) object.fault(deadline, "is not above minReadySeconds", "raise it");
  else object.fault(ready, "is not below the progress deadline of 600", "raise progressDeadlineSeconds");
}
