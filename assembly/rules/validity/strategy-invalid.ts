/**
 * Finds update strategies that contradict themselves.
 *
 * A rolling update must be able to move: `maxSurge` and `maxUnavailable` cannot both be 0. A DaemonSet
 * uses exactly one of them, and its `maxUnavailable` is 1 unless you set it. `rollingUpdate` does not
 * go with another type of strategy.
 *
 * @severity error
 * @kinds apps/Deployment apps/DaemonSet apps/StatefulSet
 * @scope unvalidated
 * @mend Remove `rollingUpdate` when the type is `Recreate`. To surge a DaemonSet, set `maxUnavailable:
 * 0` too.
 * @exempt When a patch changes the strategy later.
 */
import { Fields } from "../../rule-helpers/validity/fields";
import { checkPodCounts } from "../../rule-helpers/validity/pod-counts";
import { percentageOf } from "../../rule-helpers/validity/syntax";
import { Node, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const strategy = object.at(resource.kind == "Deployment" ? "spec.strategy" : "spec.updateStrategy");
  const isDaemonSet = resource.kind == "DaemonSet";
  if (!isDaemonSet) strategy.where("type", "Recreate OnDelete").at("rollingUpdate").needs("the type RollingUpdate");

  const updates = strategy.where("type", "unset RollingUpdate").at("rollingUpdate");
  updates.at("partition").mustBeWithin(0);
  if (resource.kind == "StatefulSet" || updates.nodes.length == 0) return;
  checkPodCounts(updates.at("maxUnavailable"), true);
  checkPodCounts(updates.at("maxSurge"), isDaemonSet);

  const surge = updates.nodes[0].get("maxSurge");
  const unavailable = updates.nodes[0].get("maxUnavailable");
  const surging = amountOf(surge, isDaemonSet ? 0 : 1);
  if (surging == 0 && amountOf(unavailable, 1) == 0) {
    object.fault(unavailable, "stops every update while maxSurge is 0", "raise one of them");
  } else if (isDaemonSet && surging > 0 && amountOf(unavailable, 1) > 0) {
    object.fault(surge, "needs maxUnavailable to be 0", "set maxUnavailable: 0, or remove maxSurge");
  }
}

/** This gives a count or a percentage, or -1 for anything else. */
function amountOf(node: Node, unset: i32): i64 {
  if (!node.exists()) return unset;
  return node.isString() ? percentageOf(node.text) : node.integerOr(-1);
}
