/**
 * Finds containers with no limit on ephemeral storage, of their own or from a LimitRange.
 *
 * Their logs and scratch files can fill the node's disk, and the kubelet then evicts other pods too.
 *
 * @severity off
 * @consults LimitRange
 * @alias kube-score:container-ephemeral-storage-request-and-limit
 * @mend Set `resources.limits.ephemeral-storage`, with room for logs and `emptyDir` volumes.
 * @exempt Where a LimitRange outside the input supplies the limit.
 */
import { checkLimitIsSet } from "../../rule-helpers/limits";
import { Container, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  checkLimitIsSet(container, "ephemeral-storage", report);
}
