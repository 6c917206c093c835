/**
 * Finds RayServices that ask for incremental upgrades without what those need.
 *
 * The upgrade grows the new cluster with the autoscaler, and shifts traffic to it in steps through a
 * Gateway. If a part is missing, KubeRay refuses the RayService at once, not at its first upgrade.
 *
 * @severity error
 * @kinds ray.io/RayService
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Set `enableInTreeAutoscaling: true`. In `clusterUpgradeOptions`, give `gatewayClassName`, a
 * positive `intervalSeconds`, and a `stepSizePercent` no greater than `maxSurgePercent`, which is 100 by default.
 * @exempt When the operator runs with the feature gate `RayServiceIncrementalUpgrade` off.
 */
import { Node, Report, Resource } from "../../sdk";

export function check(service: Resource, report: Report): void {
  const type = service.spec.get("upgradeStrategy", "type");
  if (!type.is("NewClusterWithIncrementalUpgrade")) return;
  const autoscaling = service.spec.get("rayClusterConfig", "enableInTreeAutoscaling");
  if (autoscaling.isFalse() || !autoscaling.exists()) {
    report
      .add(autoscaling, "an incremental upgrade needs autoscaling")
      .help("set rayClusterConfig.enableInTreeAutoscaling: true");
  }
  const options = service.spec.get("upgradeStrategy", "clusterUpgradeOptions");
  if (options.exists()) checkOptions(options, report);
  else reportMissing(options, "add it, with gatewayClassName, intervalSeconds and stepSizePercent", report);
}

function checkOptions(options: Node, report: Report): void {
  const gatewayClass = options.get("gatewayClassName");
  if (gatewayClass.isEmpty()) reportMissing(gatewayClass, "set it to a GatewayClass of the cluster", report);

  const interval = options.get("intervalSeconds");
  if (!interval.exists()) reportMissing(interval, "set it to the pause between two steps", report);
  if (interval.number <= 0)
    report
      .add(interval, `intervalSeconds is ${interval.shown}, not positive`)
      .help("set it to 1 or more")
      .measuring(1 - interval.number);

  const step = options.get("stepSizePercent");
  const surge = options.get("maxSurgePercent");
  if (!step.exists()) reportMissing(step, "set it to the share of traffic to move in one step", report);
  const isStepValid = checkPercentage(step, report);
  if (checkPercentage(surge, report) && isStepValid && step.number > surge.number) {
    report
      .add(step, `stepSizePercent is ${step.shown}, above the maxSurgePercent of ${surge.shown}`)
      .help("lower stepSizePercent or raise maxSurgePercent")
      .identifiedBy("maxSurgePercent")
      .measuring(step.number - surge.number);
  }
}

/** The result is false if it reports the value. */
function checkPercentage(value: Node, report: Report): bool {
  const isOutside = value.number < 0 || value.number > 100;
  if (isOutside)
    report
      .add(value, `${value.key} is ${value.shown}, outside 0 to 100`)
      .help("give a percentage")
      .measuring(abs(value.number));
  return !isOutside;
}

function reportMissing(setting: Node, help: string, report: Report): void {
  report.add(setting, `an incremental upgrade needs ${setting.key}`).help(help);
}
