/**
 * Finds worker groups whose `minReplicas` and `maxReplicas` no size can meet.
 *
 * KubeRay refuses a negative bound, or a minimum above the maximum, and then leaves the whole
 * cluster as it is.
 *
 * @severity error
 * @kinds ray
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Keep 0 ≤ `minReplicas` ≤ `maxReplicas`. For no upper bound, leave `maxReplicas` out.
 * @exempt While an older KubeRay, which does not check the bounds, still runs the cluster.
 */
import { Node, RayCluster, RayGroup, Report } from "../../sdk";

export function check(cluster: RayCluster, report: Report): void {
  for (let i = 0; i < cluster.workers.length; i++) {
    const worker = cluster.workers[i];
    const lowest = worker.node.get("minReplicas");
    const highest = worker.node.get("maxReplicas");
    checkSign(worker, lowest, report);
    checkSign(worker, highest, report);
    if (highest.number >= 0 && lowest.number > highest.number) {
      report
        .add(lowest, `${worker.label} has minReplicas ${lowest.shown}, above its maxReplicas of ${highest.shown}`)
        .help("lower minReplicas or raise maxReplicas")
        .measuring(lowest.number - highest.number);
    }
  }
}

function checkSign(worker: RayGroup, bound: Node, report: Report): void {
  if (bound.number < 0) {
    report
      .add(bound, `${worker.label} has a negative ${bound.key}, ${bound.shown}`)
      .help("set it to 0 or more, or leave it out")
      .identifiedBy("negative")
      .measuring(-bound.number);
  }
}
