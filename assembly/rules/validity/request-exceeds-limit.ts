/**
 * Finds requests that are above their limit, or that lack the equal limit which their resource needs.
 *
 * A container cannot be promised more than it may use. Huge pages and extended resources, such as
 * GPUs, cannot be overcommitted, so a request for one needs a limit of the same amount.
 *
 * @severity error
 * @kinds workloads
 * @scope unvalidated
 * @mend Lower the request or raise the limit. For a GPU, give the limit alone: it becomes the request.
 * @exempt When a later step, such as a patch or a mutating webhook, sets the limit.
 */
import { isLabelKey } from "../../kubernetes/label-syntax";
import { Fields } from "../../rule-helpers/validity/fields";
import { Node, Quantity, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const requests = object.containers.and(object.pods).at("resources.requests.*").nodes;
  for (let i = 0; i < requests.length; i++) checkRequest(requests[i], object);
}

function checkRequest(request: Node, object: Fields): void {
  const name = request.key;
  const asked = Quantity.of(request);
  if (asked === null || asked.sign < 0) return;
  const isExact = name.startsWith("hugepages-") || (name.includes("/") && !name.includes("kubernetes.io/"));
  if (isExact && !(asked.isWhole() && isLabelKey(name))) return;

  const limit = request.parent!.parent!.get("limits", name);
  if (isExact && !limit.isWritten()) object.lacks(limit, "set it to the same amount as the request");
  const allowed = Quantity.of(limit);
  if (allowed === null || allowed.sign < 0 || (isExact && !allowed.isWhole())) return;
  if (asked.isAbove(allowed)) {
    object
      .fault(request, `is above the limit of ${allowed.written}`, "lower the request or raise the limit")
      .measuring(asked.value - allowed.value);
  } else if (isExact && asked.isBelow(allowed)) {
    object.fault(request, `differs from the limit of ${allowed.written}`, "make them equal, or give only the limit");
  }
}
