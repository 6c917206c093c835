/**
 * Finds containers without a name.
 *
 * The API server rejects such a pod. In a custom resource the template may be stored all the same,
 * and fail only when the operator makes pods from it.
 *
 * @severity error
 * @alias chant:WK8103
 * @mend Give the container a `name` that is unique in the pod.
 * @exempt When a later step fills the field in. Knative does, and is skipped already.
 */
import { isInKnownKind, isKnative } from "../../checks/templates";
import { Container, Report, Role } from "../../sdk";

export function check(container: Container, report: Report): void {
  const name = container.get("name");
  if (name.exists() && !(name.isString() && name.text.trim() == "")) return;
  if (container.role == Role.RayAutoscaler || isKnative(container.pod) || !isInKnownKind(container.pod)) return;

  report.add(name, `${container.label} has no name`).help("give it a name that is unique in the pod");
}
