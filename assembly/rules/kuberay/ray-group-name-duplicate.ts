/**
 * Finds worker groups that share a name.
 *
 * KubeRay tells a group's pods by that name, so two such groups each count the other's pods as their
 * own. Only the operator's optional webhook refuses this, and only in a RayCluster.
 *
 * @severity error
 * @kinds ray
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Give each group a `groupName` of its own, or merge the groups.
 * @exempt When a later step of your pipeline fills in the names.
 */
import { RayCluster, Report } from "../../sdk";

export function check(cluster: RayCluster, report: Report): void {
  const seen = new Set<string>();
  for (let i = 0; i < cluster.workers.length; i++) {
    const name = cluster.workers[i].node.get("groupName");
    if (!name.isString()) continue;
    if (seen.has(name.text))
      report.add(name, `an earlier worker group is also named ${name.shown}`).help("rename one of them");
    seen.add(name.text);
  }
}
