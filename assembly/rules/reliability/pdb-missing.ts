/**
 * Finds workloads with several replicas and no PodDisruptionBudget.
 *
 * Draining nodes may then evict all the replicas at once. An autoscaler's minimum counts in place of
 * `replicas`. A budget with the selector `{}` covers its whole namespace, and one without a selector nothing.
 *
 * @severity info
 * @kinds apps/Deployment apps/StatefulSet argoproj.io/Rollout
 * @reads policy/PodDisruptionBudget autoscaling/HorizontalPodAutoscaler
 * @alias chant:WK8303 kube-score:deployment-has-poddisruptionbudget kube-score:statefulset-has-poddisruptionbudget
 * @alias polaris:missingPodDisruptionBudget
 * @mend Add a PodDisruptionBudget with `maxUnavailable: 1` and the workload's selector.
 * @exempt For workers whose queue can wait until they are back.
 */
import { autoscalersOf, fewestReplicas } from "../../rule-helpers/autoscalers";
import { Pod, Report, Resource, Selector } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const workload = pod.resource;
  const count = fewestReplicas(workload, autoscalersOf(workload, report.others));
  if (count <= 1) return;
  if (!report.others.selecting("policy/PodDisruptionBudget", workload.namespace, selectorOf, pod.labels).isAbsent())
    return;

  report
    .add(workload.spec.get("replicas"), `no PodDisruptionBudget protects the ${count} replicas`)
    .help("add one that selects the pods' labels")
    .identifiedBy();
}

function selectorOf(budget: Resource): Selector | null {
  return Selector.of(budget.spec.get("selector"));
}
