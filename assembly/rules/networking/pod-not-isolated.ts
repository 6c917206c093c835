/**
 * Finds pods that no NetworkPolicy selects, for incoming or for outgoing traffic.
 *
 * Until one does, every pod of the cluster can reach them, and they can reach anything. A policy that
 * denies everything counts. Pods on the host's network are skipped, since policies do not hold
 * for them, and so are namespaces for which the input has policies of Cilium or Calico.
 *
 * @severity off
 * @reads networking.k8s.io/NetworkPolicy any
 * @alias kube-linter:non-isolated-pod kube-score:pod-networkpolicy polaris:missingNetworkPolicy
 * @alias checkov:CKV2_K8S_6 kubescape:C-0030 kubescape:C-0260
 * @mend Give the namespace a policy with `podSelector: {}` and both `policyTypes`, then allow what
 * each workload needs, DNS included.
 * @exempt Where a service mesh or a cluster-wide policy limits the traffic.
 */

import { SelectorOf } from "../../others/indexes";
import { forTemplates } from "../../rule-helpers/added-labels";
import { hasForeignNetworkPolicy } from "../../rule-helpers/namespace-policies";
import { isOneOf, Node, Pod, parseJson, Report, Resource, Selector } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  if (pod.isPartial || pod.spec.get("hostNetwork").isTrue()) return;
  if (hasForeignNetworkPolicy(pod.resource.namespace, report.others)) return;

  if (isOneOf(pod.resource.qualifiedKind, "Pod apps/Deployment apps/ReplicaSet apps/DaemonSet ReplicationController")) {
    checkDirection(pod, "incoming", (policy) => selectorFor(policy, "Ingress"), report);
    checkDirection(pod, "outgoing", (policy) => selectorFor(policy, "Egress"), report);
  } else {
    // The other controllers add labels that a policy may well select by.
    checkDirection(pod, "incoming", (policy) => forTemplates(selectorFor(policy, "Ingress")), report);
    checkDirection(pod, "outgoing", (policy) => forTemplates(selectorFor(policy, "Egress")), report);
  }
}

function checkDirection(pod: Pod, direction: string, selectorOf: SelectorOf, report: Report): void {
  const policies = report.others.selecting(
    "networking.k8s.io/NetworkPolicy",
    pod.resource.namespace,
    selectorOf,
    pod.labels,
  );
  if (!policies.isAbsent()) return;
  report
    .add(pod.labels.or(pod.spec), `${pod.label} has no NetworkPolicy for ${direction} traffic`)
    .help(`add one that selects it, with ${direction == "incoming" ? "Ingress" : "Egress"} in policyTypes`);
}

/** This selects nothing unless the policy is of that type. Unlike a budget's, a policy's absent selector is an empty one. */
function selectorFor(policy: Resource, type: string): Selector {
  const types = policy.spec.get("policyTypes");
  const applies = types.isEmpty() ? type == "Ingress" || policy.spec.get("egress").size > 0 : types.includes(type);
  if (!applies) return Selector.of(Node.missing());
  return Selector.of(policy.spec.has("podSelector") ? policy.spec.get("podSelector") : parseJson("{}"));
}
