/**
 * Finds PodDisruptionBudgets that never allow an eviction.
 *
 * A node with one of their pods cannot be drained, so upgrades and scaling down stall until someone
 * steps in.
 *
 * @severity warning
 * @kinds policy/PodDisruptionBudget
 * @alias kube-linter:pdb-max-unavailable kube-linter:pdb-min-available
 * @alias polaris:pdbDisruptionsIsZero polaris:pdbMinAvailableGreaterThanHPAMinReplicas
 * @mend Set `maxUnavailable: 1`, and run enough replicas to spare one.
 * @exempt When an operator or a person moves the pods before each drain, as with a database's primary.
 */
import { Node, Report, Resource } from "../../sdk";

export function check(budget: Resource, report: Report): void {
  const maxUnavailable = budget.spec.get("maxUnavailable");
  if (maxUnavailable.number == 0 || maxUnavailable.is("0%")) reportBlocking(maxUnavailable, report);

  const minAvailable = budget.spec.get("minAvailable");
  if (minAvailable.is("100%")) reportBlocking(minAvailable, report);
}

function reportBlocking(field: Node, report: Report): void {
  report
    .add(field, `${field.key} is ${field.scalar}, so no pod may ever be evicted`)
    .help("allow at least one pod to be unavailable");
}
