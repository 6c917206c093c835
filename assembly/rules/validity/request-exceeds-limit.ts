/**
 * Finds requests that are above their limit, or that lack the equal limit which their resource needs.
 *
 * A container cannot be promised more than it may use. Huge pages and extended resources, such as
 * GPUs, cannot be overcommitted, so a request for one needs a limit of the same amount. In a built-in
 * kind, an amount that is written as null is 0.
 *
 * @severity error
 * @kinds workloads
 * @scope unvalidated
 * @mend Lower the request or raise the limit. For a GPU, give the limit alone: it becomes the request.
 * @exempt When a later step, such as a patch or a mutating webhook, sets the limit.
 */
import { isLabelKey } from "../../kubernetes/label-syntax";
import { amountOf, needsEqualLimit, thousandthsOf } from "../../rule-helpers/validity/amounts";
import { Fields } from "../../rule-helpers/validity/fields";
import { Node, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const lists = object.containers.and(object.pods).at("resources.requests").nodes;
  for (let i = 0; i < lists.length; i++) {
    const first: Node | null = lists[i].isMap() ? lists[i].firstChild : null;
    for (let request = first; request !== null; request = request!.next) checkRequest(request, resource, object);
  }
}

function checkRequest(request: Node, resource: Resource, object: Fields): void {
  const name = request.key;
  const asked = amountOf(request, resource);
  if (asked === null || asked.sign < 0) return;
  const isExact = needsEqualLimit(name);
  if (isExact && !(asked.isWhole() && isLabelKey(name))) return;

  const limit = request.parent!.parent!.get("limits", name);
  if (isExact && !limit.isWritten()) object.lacks(limit, "set it to the same amount as the request");
  const allowed = amountOf(limit, resource);
  if (allowed === null || allowed.sign < 0 || (isExact && !allowed.isWhole())) return;
  // The server rounds both up to thousandths first.
  if (asked.isAbove(allowed) && thousandthsOf(request) != thousandthsOf(limit)) {
    object
      .fault(request, `is above the limit of ${allowed.written}`, "lower the request or raise the limit")
      .measuring(asked.value - allowed.value);
  } else if (isExact && asked.isBelow(allowed)) {
    object.fault(request, `differs from the limit of ${allowed.written}`, "make them equal, or give only the limit");
  }
}
