/**
 * Finds containers and pods that request less of a resource than their limit.
 *
 * The node sets aside only the request, so the rest may be gone when it is needed. A pod gets the
 * Guaranteed class, which is evicted last, only where CPU and memory requests equal their limits.
 *
 * @severity off
 * @alias kube-score:container-resource-requests-equal-limits kube-score:container-cpu-requests-equal-limits
 * @alias kube-score:container-memory-requests-equal-limits
 * @alias kube-score:container-ephemeral-storage-request-equals-limit
 * @param {string[]} [resources=["cpu","memory","ephemeral-storage"]] The resources to compare.
 * @mend Raise the request to the limit, or leave the request out.
 * @exempt For workloads that idle most of the time and can bear eviction.
 */
import { Node, Pod, Quantity, Report, spell } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  compare(pod.spec.get("resources"), pod.label, report);
  for (let i = 0; i < pod.containers.length; i++) {
    const container = pod.containers[i];
    if (!container.isEphemeral()) compare(container.get("resources"), container.label, report);
  }
}

function compare(resources: Node, owner: string, report: Report): void {
  const names = report.parameter("resources").strings();
  for (let i = 0; i < names.length; i++) {
    const requestNode = resources.get("requests", names[i]);
    const request = Quantity.of(requestNode);
    const limit = Quantity.of(resources.get("limits", names[i]));
    if (request === null || limit === null || !request.isBelow(limit)) continue;

    report
      .add(
        requestNode,
        `${owner} requests ${request.written} of ${spell(names[i])}, below its limit of ${limit.written}`,
      )
      .help("make the request equal to the limit");
  }
}
