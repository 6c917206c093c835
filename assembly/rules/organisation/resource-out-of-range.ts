/**
 * Finds containers whose requests or limits lie outside your bounds.
 *
 * A huge request leaves a pod pending or takes a node for itself, and a limit far above the request
 * overcommits the node. The parameters are named as in a LimitRange. A value that is not set is left
 * to `request-missing` and `memory-limit-missing`.
 *
 * @severity error once configured
 * @alias kubewarden:container-resources
 * @param {map<quantity>} min For a resource such as `cpu`, the lowest request or limit.
 * @param {map<quantity>} max For a resource, the highest request or limit.
 * @param {map<number>} maxLimitRequestRatio For a resource, how many times the request the limit may be, to three decimals.
 * @needs min max maxLimitRequestRatio
 * @mend Bring the value within the bounds, or spread the work over more replicas.
 * @exempt For workloads that have nodes of their own, such as databases and training jobs.
 */
import { Container, Node, Quantity, Report, spell } from "../../sdk";

export function check(container: Container, report: Report): void {
  checkBounds(container, report.parameter("min").entries(), false, report);
  checkBounds(container, report.parameter("max").entries(), true, report);
  const ratios = report.parameter("maxLimitRequestRatio").entries();
  for (let i = 0; i < ratios.length; i++) checkRatio(container, ratios[i], report);
}

function checkBounds(container: Container, bounds: Node[], isMaximum: bool, report: Report): void {
  for (let i = 0; i < bounds.length; i++) {
    const bound = Quantity.of(bounds[i]);
    if (bound === null) continue;
    const settings = distinctSettings(container, bounds[i].key);
    for (let j = 0; j < settings.length; j++) {
      const value = Quantity.of(settings[j]);
      if (value === null || !(isMaximum ? value.isAbove(bound) : value.isBelow(bound))) continue;
      const setting = `${settings[j].parent!.key}.${spell(bounds[i].key)}`;
      const fault = `${isMaximum ? "above the maximum" : "below the minimum"} of ${bound.written}`;
      report
        .add(settings[j], `${container.label} sets ${setting} to ${value.written}, ${fault}`)
        .help(isMaximum ? `lower it to ${bound.written} or less` : `raise it to ${bound.written} or more`)
        .identifiedBy(`${isMaximum ? "max" : "min"} ${bounds[i].key}`)
        .grants("resources", fieldsSetBy(settings[j], settings))
        .measuring(isMaximum ? value.value : -value.value);
    }
  }
}

/** A request that equals the limit is left out, since the API server copies a limit to a missing request. */
function distinctSettings(container: Container, name: string): Node[] {
  const settings = [container.get("resources", "limits", name), container.get("resources", "requests", name)];
  const limit = Quantity.of(settings[0]);
  const request = Quantity.of(settings[1]);
  if (limit !== null && request !== null && limit.compare(request) == 0) settings.pop();
  return settings;
}

/** A limit also stands for a request that is the same or missing. */
function fieldsSetBy(setting: Node, settings: Node[]): string[] {
  const standsForBoth = settings.length == 1 || !settings[1].exists();
  return standsForBoth ? ["limits", "requests"] : [setting.parent!.key];
}

function checkRatio(container: Container, ratio: Node, report: Report): void {
  const limitNode = container.get("resources", "limits", ratio.key);
  const limit = Quantity.of(limitNode);
  const request = Quantity.of(container.get("resources", "requests", ratio.key));
  if (limit === null || request === null || !limit.isAbove(request)) return;
  const thousandths = <i32>min<f64>(max<f64>(0, nearest<f64>(ratio.number * 1000)), i32.MAX_VALUE);
  if (!limit.isAbove(request.timesThousandths(thousandths))) return;

  const fault = `more than ${ratio.shown} times its request of ${request.written}`;
  report
    .add(limitNode, `${container.label} sets limits.${spell(ratio.key)} to ${limit.written}, ${fault}`)
    .help("raise the request or lower the limit")
    .identifiedBy("ratio")
    .measuring(limit.value / request.value);
}
