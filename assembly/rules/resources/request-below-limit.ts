/**
 * Finds containers and pods that request less of a resource than their limit.
 *
 * The node sets aside only the request, so the rest may be gone when it is needed. A pod gets the
 * Guaranteed class, which is evicted last, only where CPU and memory requests equal their limits.
 * A LimitRange's default counts as the limit of a container that sets none.
 *
 * @severity off
 * @consults LimitRange
 * @alias kube-score:container-resource-requests-equal-limits kube-score:container-cpu-requests-equal-limits
 * @alias kube-score:container-memory-requests-equal-limits
 * @alias kube-score:container-ephemeral-storage-request-equals-limit
 * @param {string[]} [resources=["cpu","memory","ephemeral-storage"]] The resources to compare.
 * @needs resources
 * @mend Raise the request to the limit, or leave the request out.
 * @exempt For workloads that idle most of the time and can bear eviction.
 */
import { defaultLimit } from "../../rule-helpers/limit-ranges";
import { Node, Pod, Quantity, Report, spell } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  compare(pod, pod.spec, pod.label, report);
  for (let i = 0; i < pod.containers.length; i++) {
    const container = pod.containers[i];
    if (!container.isEphemeral()) compare(pod, container.node, container.label, report);
  }
}

function compare(pod: Pod, holder: Node, owner: string, report: Report): void {
  const resources = holder.get("resources");
  const names = report.parameter("resources").strings();
  for (let i = 0; i < names.length; i++) {
    const requestNode = resources.get("requests", names[i]);
    const request = Quantity.of(requestNode);
    if (request === null) continue;
    const isDefault = holder !== pod.spec && !resources.get("limits").has(names[i]);
    const limit = isDefault
      ? defaultLimit(pod, names[i], report.others)
      : Quantity.of(resources.get("limits", names[i]));
    if (limit === null || !request.isBelow(limit)) continue;

    const whose = isDefault ? "the LimitRange's default" : "its";
    const finding = report
      .add(
        requestNode,
        `${owner} requests ${request.written} of ${spell(names[i])}, below ${whose} limit of ${limit.written}`,
      )
      .help("make the request equal to the limit")
      .measuring(limit.value - request.value);
    if (isDefault) finding.fromOthers();
  }
}
