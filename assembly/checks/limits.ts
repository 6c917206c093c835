import { Container, Quantity, Report } from "../sdk";
import { isInjected } from "./templates";

/** Reports a container that neither its own limit on `resourceName` nor the pod's holds back. */
export function checkLimitIsSet(container: Container, resourceName: string, report: Report): void {
  if (container.isEphemeral() || isInjected(container)) return;
  const limit = container.limit(resourceName);
  if (!limit.exists()) {
    report.add(limit, `${container.label} has no ${resourceName} limit`).help(`set resources.limits.${resourceName}`);
    return;
  }
  const quantity = Quantity.of(limit);
  // A zero limit on storage is enforced.
  if (quantity === null || quantity.sign != 0 || resourceName == "ephemeral-storage") return;
  report
    .add(limit, `${container.label} has a ${resourceName} limit of 0, which means none`)
    .help("set it to the most that the container may use");
}
