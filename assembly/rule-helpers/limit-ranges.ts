/** This file knows the requests and limits that a namespace's LimitRanges give to containers without their own. */
import { Matches, Node, Others, Pod, Quantity, Resource } from "../sdk";

function containerEntries(range: Resource): Node[] {
  return range.spec
    .get("limits")
    .items()
    .filter((entry) => entry.get("type").is("Container"));
}

/** The API server fills in `default` from `max`, and `defaultRequest` from `default` or else `min`. */
function suppliedKeys(range: Resource): string[] {
  const keys: string[] = [];
  const entries = containerEntries(range);
  for (let i = 0; i < entries.length; i++) {
    const limits = entries[i].get("default").entries().concat(entries[i].get("max").entries());
    const requests = limits.concat(entries[i].get("defaultRequest").entries()).concat(entries[i].get("min").entries());
    for (let j = 0; j < limits.length; j++) keys.push(`limits.${limits[j].key}`);
    for (let j = 0; j < requests.length; j++) keys.push(`requests.${requests[j].key}`);
  }
  return keys;
}

function rangesSupplying(pod: Pod, field: string, others: Others): Matches {
  return others.withKey("LimitRange", pod.resource.namespace, suppliedKeys, field);
}

/** `field` is such as `limits.memory` or `requests.cpu`. */
export function isDefaulted(pod: Pod, field: string, others: Others): bool {
  return rangesSupplying(pod, field, others).isFoundInAnySet();
}

/** This gives null unless just one LimitRange sets it, since Kubernetes does not say which of several wins. */
export function defaultLimit(pod: Pod, resourceName: string, others: Others): Quantity | null {
  const ranges = rangesSupplying(pod, `limits.${resourceName}`, others).few();
  if (ranges.length != 1) return null;
  const entry = containerEntries(ranges[0])[0];
  return Quantity.of(entry.get("default", resourceName).or(entry.get("max", resourceName)));
}
