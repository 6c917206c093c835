/**
 * Finds PodDisruptionBudgets, NetworkPolicies and their peers whose selector matches no pod.
 *
 * Such a budget or policy protects nothing, and such a peer lets nobody through. Empty selectors,
 * peers in other namespaces and selectors that name a custom resource of the input are skipped.
 *
 * @severity info
 * @kinds policy/PodDisruptionBudget networking.k8s.io/NetworkPolicy
 * @reads workloads any
 * @alias kube-linter:dangling-networkpolicy kube-linter:dangling-networkpolicypeer-podselector
 * @alias kube-score:networkpolicy-targets-pod
 * @alias kubescape:C-0299
 * @mend Make the selector agree with the labels of the pod template. A peer in another namespace
 * needs a `namespaceSelector` in the same entry as its `podSelector`.
 * @exempt For a label that pods take on when they need it, such as one that admits a database's clients.
 */
import { selectsNoPod } from "../../rule-helpers/added-labels";
import { selectsByOperator } from "../../rule-helpers/operator-made-objects";
import { isSpecific } from "../../rule-helpers/references";
import { Node, Report, Resource, Selector, select } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  // The cluster's own pods are in nobody's files.
  if (resource.namespace == "kube-system") return;
  if (resource.kind == "PodDisruptionBudget") {
    checkSelector(resource, resource.spec.get("selector"), "the budget's selector", report);
    return;
  }
  checkSelector(resource, resource.spec.get("podSelector"), "the policy's podSelector", report);
  const peers = select(resource.spec, "ingress[].from[]").concat(select(resource.spec, "egress[].to[]"));
  for (let i = 0; i < peers.length; i++) {
    if (peers[i].has("namespaceSelector")) continue;
    checkSelector(resource, peers[i].get("podSelector"), "the peer's podSelector", report);
  }
}

function checkSelector(resource: Resource, node: Node, label: string, report: Report): void {
  const selector = Selector.of(node);
  if (!isSpecific(selector) || !selectsNoPod(resource.namespace, selector, report.others)) return;
  if (selectsByOperator(resource.namespace, selector, report.others)) return;

  report
    .add(node, `${label} matches no pod that was found`)
    .help('match the labels of a pod template in this namespace, or declare the workload under "elsewhere"');
}
