/**
 * Finds Namespaces without a LimitRange.
 *
 * A container that sets no requests or limits then gets none, and nothing caps what one may ask for.
 *
 * @severity off
 * @kinds Namespace
 * @reads LimitRange
 * @mend Add a LimitRange with `default` and `defaultRequest` for containers.
 * @exempt For `kube-system`, where a default limit could starve a node agent. When another tool adds it to each
 * namespace, declare it under `elsewhere`.
 */
import { requireInNamespace } from "../../rule-helpers/namespace-policies";
import { Report, Resource } from "../../sdk";

export function check(namespace: Resource, report: Report): void {
  requireInNamespace(namespace, "LimitRange", "add one with defaults for containers", report);
}
