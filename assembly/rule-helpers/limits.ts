import { isInjected } from "../operators/pod-templates";
import { Container, Quantity, Report } from "../sdk";
import { isDefaulted } from "./limit-ranges";

/** This reports a container that no limit on `resourceName` holds back: its own, the pod's or a LimitRange's. */
export function checkLimitIsSet(container: Container, resourceName: string, report: Report): void {
  if (container.isEphemeral() || isInjected(container)) return;
  const limit = container.limit(resourceName);
  if (!limit.exists()) {
    if (isDefaulted(container.pod, `limits.${resourceName}`, report.others)) return;
    report
      .add(limit, `${container.label} has no ${resourceName} limit`)
      .help(`set resources.limits.${resourceName}`)
      .grantsValueOf(limit);
    return;
  }
  const quantity = Quantity.of(limit);
  // A zero limit on storage is enforced.
  if (quantity === null || quantity.sign != 0 || resourceName == "ephemeral-storage") return;
  report
    .add(limit, `${container.label} has a ${resourceName} limit of 0, which means none`)
    .help("set it to the most that the container may use")
    .grantsValueOf(limit);
}
