/**
 * Finds containers with no memory limit, of their own, on the pod or from a LimitRange.
 *
 * A leak in such a container can use up the node's memory, and other pods are then evicted or killed.
 *
 * @severity warning
 * @consults LimitRange
 * @alias chant:WK8201 kube-linter:unset-memory-requirements kube-score:container-resources
 * @alias polaris:memoryLimitsMissing
 * @alias trivy:KSV-0018 checkov:CKV_K8S_13 kubescape:C-0004 kubescape:C-0009 kubescape:C-0271
 * @mend Set `resources.limits.memory` somewhat above the container's peak use.
 * @exempt Where a LimitRange outside the input supplies the limit, and for pods that have a node to themselves.
 */
import { checkLimitIsSet } from "../../rule-helpers/limits";
import { Container, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  checkLimitIsSet(container, "memory", report);
}
