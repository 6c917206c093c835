/**
 * Finds PodDisruptionBudgets with neither `minAvailable` nor `maxUnavailable`.
 *
 * The API server accepts such a budget, but it does not say how many pods may be away. A template
 * that drops the value 0 is a common cause.
 *
 * @severity warning
 * @kinds policy/PodDisruptionBudget
 * @alias kube-score:poddisruptionbudget-has-policy
 * @mend Set one of the two. `maxUnavailable: 1` suits most workloads.
 * @exempt When an overlay supplies the budget. It is better to check what the overlay renders.
 */
import { Report, Resource } from "../../sdk";

export function check(budget: Resource, report: Report): void {
  if (budget.spec.has("minAvailable") || budget.spec.has("maxUnavailable")) return;

  report
    .add(budget.spec.get("maxUnavailable"), "the budget sets neither minAvailable nor maxUnavailable")
    .help("set one of them, such as maxUnavailable: 1");
}
