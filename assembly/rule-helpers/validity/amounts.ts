/** This file knows the names of resources, and adds up what a pod asks for. */
import { isLabelKey } from "../../kubernetes/label-syntax";
import { couldBecome } from "../../kubernetes/substitution";
import { Node, Quantity, Resource } from "../../sdk";
import { isNativeResource } from "./downward";
import { Fields } from "./fields";

/** This says whether a container may ask for it. */
export function isResourceName(name: string): bool {
  if (!name.includes("/")) return isNativeResource(name);
  return isLabelKey(name) && (name.includes("kubernetes.io/") || !name.startsWith("requests."));
}

export function checkResourceNames(names: Fields): void {
  names
    .filter((name) => name.isString() && !isResourceName(name.text))
    .reject(
      "is no resource",
      "use cpu, memory, ephemeral-storage, or a name with a domain such as nvidia.com/gpu",
      (name) => couldBecome(name, "ephemeral-storage/a", isResourceName),
    );
}

export function isDevice(name: string): bool {
  return name.includes("/") && !name.includes("kubernetes.io/");
}

/** Huge pages and devices cannot be overcommitted. */
export function needsEqualLimit(name: string): bool {
  return name.startsWith("hugepages-") || isDevice(name);
}

export function isFraction(amount: Node): bool {
  const quantity = Quantity.of(amount);
  return quantity !== null && quantity.sign > 0 && !quantity.isWhole();
}

export function isPartOfDevice(amount: Node): bool {
  return isDevice(amount.key) && isFraction(amount);
}

/** What is no quantity counts as positive. */
export function signOf(amount: Node): i32 {
  const quantity = Quantity.of(amount);
  return quantity === null ? 1 : quantity.sign;
}

/** A built-in kind decodes null as 0, while a CRD drops it. */
export function amountOf(node: Node, resource: Resource): Quantity | null {
  return node.isWritten() && !node.exists() && resource.isBuiltIn() ? Quantity.parse("0") : Quantity.of(node);
}

/** This gives an amount in thousandths, in which the server compares sums. Null is 0, and what is no quantity is NaN. */
export function thousandthsOf(node: Node): f64 {
  const quantity = Quantity.of(node);
  if (quantity === null) return node.exists() ? NaN : 0;
  return ceil(quantity.timesThousandths(1_000_000).value);
}

/** This writes a sum of the resource `name` as people would. */
export function shownAmount(thousandths: f64, name: string): string {
  if (thousandths % 1000 != 0) return `${<i64>thousandths}m`;
  let amount = <i64>(thousandths / 1000);
  let unit = 0;
  for (; !name.endsWith("cpu") && amount > 0 && amount % 1024 == 0; unit++) amount /= 1024;
  return unit == 0 ? amount.toString() : `${amount}${"KMGTPE".charAt(unit - 1)}i`;
}

/**
 * This gives the most that a pod's containers take at one time, from the `amounts` of those in `containers`. Init
 * containers come first, and run one at a time beside the sidecars that have started before them.
 */
export function peakOf(containers: Node[], amounts: f64[]): f64 {
  let running: f64 = 0;
  let peak: f64 = 0;
  for (let i = 0; i < containers.length; i++) {
    if (containers[i].parent!.key == "containers" || containers[i].get("restartPolicy").is("Always"))
      running += amounts[i];
    else peak = max(peak, running + amounts[i]);
  }
  return max(peak, running);
}

/** This checks the `overhead` of a pod or a RuntimeClass. */
export function checkOverhead(lists: Fields): void {
  checkResourceNames(lists.keys);
  const amounts = lists.at("*");
  amounts.filter((amount) => signOf(amount) < 0).reject("is negative", "remove the minus sign");
  amounts.filter(isPartOfDevice).reject("is no whole number", "ask for whole devices");
}
