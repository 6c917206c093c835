/**
 * Finds Namespaces without a ResourceQuota.
 *
 * One runaway workload there can then take all that the cluster has.
 *
 * @severity off
 * @kinds Namespace
 * @reads ResourceQuota
 * @mend Add a ResourceQuota for `requests.cpu`, `requests.memory` and `limits.memory`. Pods then have to set
 * those, or get them from a LimitRange.
 * @exempt For `kube-system`, and in a cluster that one team has to itself. When another tool adds it to each
 * namespace, declare it under `elsewhere`.
 */
import { requireInNamespace } from "../../rule-helpers/namespace-policies";
import { Report, Resource } from "../../sdk";

export function check(namespace: Resource, report: Report): void {
  requireInNamespace(namespace, "ResourceQuota", "add one for CPU and memory", report);
}
