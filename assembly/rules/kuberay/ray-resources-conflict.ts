/**
 * Finds Ray groups that declare Ray's logical resources in two places.
 *
 * A group's `resources` takes the place of the start parameters `num-cpus`, `num-gpus`, `memory` and
 * `resources`. KubeRay refuses a cluster that mixes them, even for different resources. The
 * containers' requests and limits are another matter, and go with either.
 *
 * @severity error
 * @kinds ray
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Move the value into the group's `resources`, as in `CPU: "4"`, and delete the parameter.
 * @exempt When your KubeRay is too old to know a group's `resources`, and so ignores it.
 */
import { isOneOf, RayCluster, Report } from "../../sdk";

export function check(cluster: RayCluster, report: Report): void {
  const groups = cluster.groups;
  for (let i = 0; i < groups.length; i++) {
    if (groups[i].node.get("resources").size == 0) continue;
    const parameters = groups[i].startParameters.entries();
    for (let j = 0; j < parameters.length; j++) {
      const parameter = parameters[j];
      if (parameter.isEmpty() || !isOneOf(parameter.key, "num-cpus num-gpus memory resources")) continue;
      report
        .add(parameter, `${groups[i].label} sets both resources and rayStartParams.${parameter.key}`)
        .help("move the value into the group's resources");
    }
  }
}
