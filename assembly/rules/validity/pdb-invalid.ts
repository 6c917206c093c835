/**
 * Finds PodDisruptionBudgets with two budgets, or with one that is no count or percentage.
 *
 * A budget is either `minAvailable` or `maxUnavailable`. A number in quotes is read as a percentage
 * that lacks its sign.
 *
 * @severity error
 * @kinds policy/PodDisruptionBudget
 * @scope unvalidated
 * @mend Keep one of the two, as a number without quotes or as a percentage up to `100%`.
 * @exempt When a patch removes one of the budgets later.
 */
import { Fields } from "../../rule-helpers/validity/fields";
import { checkPodCounts } from "../../rule-helpers/validity/pod-counts";
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  object.at("spec").mustHaveAtMostOne("minAvailable|maxUnavailable");
  checkPodCounts(object.at("spec.minAvailable|maxUnavailable"), true);
}
