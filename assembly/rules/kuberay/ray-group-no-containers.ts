/**
 * Finds Ray groups whose pod template has no containers.
 *
 * KubeRay starts Ray in a group's first container and supplies none itself. It refuses the whole
 * cluster, the other groups included.
 *
 * @severity error
 * @kinds ray
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Put a container with a Ray image under `template.spec.containers`. If one is there, check its indentation.
 * @exempt For a fragment that is merged into a whole manifest before it is applied.
 */
import { RayCluster, Report } from "../../sdk";

export function check(cluster: RayCluster, report: Report): void {
  const groups = cluster.groups;
  for (let i = 0; i < groups.length; i++) {
    const containers = groups[i].podSpec.get("containers");
    if (!containers.isEmpty()) continue;
    report
      .add(containers, `${groups[i].label} has no containers`)
      .help("add one with a Ray image to template.spec.containers")
      .lacking(groups[i].podSpec, "containers");
  }
}
