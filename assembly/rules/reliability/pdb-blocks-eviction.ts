/**
 * Finds PodDisruptionBudgets that never allow an eviction.
 *
 * A node with one of their pods cannot be drained, so upgrades and scaling down stall until someone
 * steps in. `minAvailable` is compared with the replicas of the selected workloads, or with their
 * autoscalers' minimums; a percentage rounds up.
 *
 * @severity warning
 * @kinds policy/PodDisruptionBudget
 * @consults workloads autoscaling/HorizontalPodAutoscaler
 * @alias kube-linter:pdb-max-unavailable kube-linter:pdb-min-available
 * @alias polaris:pdbDisruptionsIsZero polaris:pdbMinAvailableGreaterThanHPAMinReplicas
 * @mend Set `maxUnavailable: 1`, and run enough replicas to spare one.
 * @exempt When an operator or a person moves the pods before each drain, as with a database's primary.
 */
import { selectedReplicas } from "../../rule-helpers/selected-replicas";
import { Node, naturalNumber, Report, Resource, Selector } from "../../sdk";

export function check(budget: Resource, report: Report): void {
  const maxUnavailable = budget.spec.get("maxUnavailable");
  if (maxUnavailable.number == 0 || maxUnavailable.is("0%")) reportBlocking(maxUnavailable, report);

  const minAvailable = budget.spec.get("minAvailable");
  if (minAvailable.is("100%")) reportBlocking(minAvailable, report);
  else checkAgainstReplicas(budget, minAvailable, report);
}

function checkAgainstReplicas(budget: Resource, minAvailable: Node, report: Report): void {
  const most = mostPodsBlocked(minAvailable);
  if (most <= 0) return;
  const count = selectedReplicas(budget.namespace, Selector.of(budget.spec.get("selector")), most, report.others);
  if (count <= 0) return;

  const pods = count == 1 ? "the only selected pod" : `any of the ${count} selected pods`;
  report
    .add(minAvailable, `minAvailable is ${minAvailable.scalar}, which does not allow evicting ${pods}`)
    .help("run more replicas, or set maxUnavailable: 1 in its place")
    .fromOthers();
}

/** This gives the largest number of pods of which none can be spared. */
function mostPodsBlocked(minAvailable: Node): i64 {
  if (!minAvailable.text.endsWith("%")) return minAvailable.integerOr(0);
  const percent = naturalNumber(minAvailable.text.slice(0, -1));
  // Rounding up spares a pod only once the remaining share is a whole one.
  return percent < 0 || percent >= 100 ? 0 : 99 / (100 - percent);
}

function reportBlocking(field: Node, report: Report): void {
  report
    .add(field, `${field.key} is ${field.scalar}, so no pod may ever be evicted`)
    .help("allow at least one pod to be unavailable")
    .identifiedBy();
}
