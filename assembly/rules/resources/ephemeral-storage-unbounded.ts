/**
 * Finds containers with no limit on ephemeral storage.
 *
 * Their logs and scratch files can fill the node's disk, and the kubelet then evicts other pods too.
 *
 * @severity off
 * @alias kube-score:container-ephemeral-storage-request-and-limit
 * @mend Set `resources.limits.ephemeral-storage`, with room for logs and `emptyDir` volumes.
 * @exempt In namespaces where a LimitRange supplies the limit.
 */
import { checkLimitIsSet } from "../../checks/limits";
import { Container, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  checkLimitIsSet(container, "ephemeral-storage", report);
}
