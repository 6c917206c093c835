/**
 * Finds amounts that are no quantity or are negative, and resources that do not exist.
 *
 * A quantity is a number with at most one suffix: `m`, `k`, `M`, `G` and so on, or `Ki`, `Mi`, `Gi`
 * and so on. There is no `GB` or `K`. A container knows `cpu`, `memory`, `ephemeral-storage` and
 * `hugepages-*`; any other resource has a domain, as `nvidia.com/gpu` does, and comes in whole units.
 *
 * @severity error
 * @kinds workloads PersistentVolumeClaim PersistentVolume LimitRange ResourceQuota
 * @scope unvalidated
 * @yields-to required-field-missing
 * @mend Write `1Gi` or `1G` for `1GB`, and the full name that the device plugin advertises for a
 * device.
 * @exempt When a later step, such as a patch or a mutating webhook, rewrites the amount or the name.
 */
import { checkResourceNames, isPartOfDevice, isResourceName, signOf } from "../../rule-helpers/validity/amounts";
import { claimSpecs } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { couldBeQuantity, isQuantity } from "../../schema/formats";
import { isOneOf, Node, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const lists = object.containers.and(object.pods).at("resources.limits|requests");
  checkResourceNames(lists.keys);
  // Older versions drop a pod's own resources, and later ones may allow more of them.
  if (object.minor == 34) {
    object.pods
      .at("resources.limits|requests")
      .keys.filter(
        (key) => isResourceName(key.text) && !isOneOf(key.text, "cpu memory") && !key.text.startsWith("hugepages-"),
      )
      .reject("only a container may ask for", "move resources into the container");
  }
  const amounts = lists.at("*");
  amounts.filter(isPartOfDevice).reject("is no whole number", "ask for whole devices");

  const storage = claimSpecs(object)
    .at("resources.requests.storage")
    .and(object.inKind("PersistentVolume").at("spec.capacity.storage"));
  storage.filter((amount) => signOf(amount) == 0).reject("is zero", "give the size of the volume");

  const all = amounts
    .and(storage)
    .and(object.volumes.at("emptyDir.sizeLimit"))
    .and(object.inKind("ResourceQuota").at("spec.hard.*"));
  all.filter((amount) => signOf(amount) < 0).reject("is negative", "remove the minus sign");
  const malformed = all.and(object.inKind("LimitRange").at("spec.limits[].*.*")).filter(isMalformed).nodes;
  for (let i = 0; i < malformed.length; i++) {
    const help = "write a number with a suffix such as m, k, M, G, Ki, Mi or Gi";
    object.fault(malformed[i], "is no quantity", help, couldBeQuantity(malformed[i].text));
  }
}

function isMalformed(amount: Node): bool {
  return amount.isString() && !isQuantity(amount);
}
