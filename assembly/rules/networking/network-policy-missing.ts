/**
 * Finds Namespaces without any NetworkPolicy.
 *
 * Every pod of the cluster can reach the pods that will run there. A policy of Cilium or Calico in the input
 * counts too. `pod-not-isolated` asks the same of each workload.
 *
 * @severity off
 * @kinds Namespace
 * @reads networking.k8s.io/NetworkPolicy any
 * @alias kubescape:C-0049 kubescape:C-0054 kubescape:C-0206
 * @mend Add a policy with `podSelector: {}` and both `policyTypes`, then allow what each workload needs, DNS
 * included.
 * @exempt Where a service mesh limits the traffic. When another tool adds it to each namespace, declare it under
 * `elsewhere`.
 */
import { hasForeignNetworkPolicy, requireInNamespace } from "../../rule-helpers/namespace-policies";
import { Report, Resource } from "../../sdk";

export function check(namespace: Resource, report: Report): void {
  if (hasForeignNetworkPolicy(namespace.name, report.others)) return;
  requireInNamespace(namespace, "networking.k8s.io/NetworkPolicy", "add one that denies by default", report);
}
