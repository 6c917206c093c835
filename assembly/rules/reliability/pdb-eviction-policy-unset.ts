/**
 * Finds PodDisruptionBudgets that do not set `unhealthyPodEvictionPolicy`.
 *
 * By default a pod that is not ready may be evicted only while the budget is met, so a workload that
 * keeps crashing blocks the drain of its nodes.
 *
 * @severity off
 * @kinds policy/PodDisruptionBudget
 * @alias kube-linter:pdb-unhealthy-pod-eviction-policy
 * @fix unsafe A pod that is still starting may be evicted.
 * @mend Set it to `AlwaysAllow`, or to `IfHealthyBudget` where unready pods hold data that must be kept.
 * @exempt On clusters before Kubernetes 1.27, which ignore the field by default.
 */
import { Patch, Report, Resource } from "../../sdk";

export function check(budget: Resource, report: Report): void {
  const policy = budget.spec.get("unhealthyPodEvictionPolicy");
  if (policy.exists()) return;

  report
    .add(policy, "the budget has no unhealthyPodEvictionPolicy")
    .help("set it to AlwaysAllow, so that broken pods do not block a drain")
    .unsafeFix(Patch.setString(policy, "AlwaysAllow"));
}
