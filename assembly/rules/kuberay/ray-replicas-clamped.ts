/**
 * Finds worker groups whose `replicas` lies outside their own bounds.
 *
 * KubeRay runs the nearest bound instead and says nothing, so the group has another size than the
 * manifest shows. Zero is not reported, since it is what an absent `replicas` becomes.
 *
 * @severity warning
 * @kinds ray
 * @fix safe It writes the number that KubeRay already uses.
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Move `replicas` within the bounds, or widen them if you meant that size.
 * @exempt When overlays set the bounds and rely on them to size the group.
 */
import { Node, Patch, RayCluster, RayGroup, Report } from "../../sdk";

export function check(cluster: RayCluster, report: Report): void {
  for (let i = 0; i < cluster.workers.length; i++) {
    const worker = cluster.workers[i];
    const replicas = worker.node.get("replicas").number;
    const lowest = worker.node.get("minReplicas");
    const highest = worker.node.get("maxReplicas");
    // With such bounds KubeRay runs nothing, as ray-replica-bounds-invalid says.
    if (lowest.number < 0 || highest.number < 0 || lowest.number > highest.number) continue;
    if (replicas > highest.number) reportClamped(worker, highest, report);
    if (replicas > 0 && replicas < lowest.number) reportClamped(worker, lowest, report);
  }
}

function reportClamped(worker: RayGroup, bound: Node, report: Report): void {
  const replicas = worker.node.get("replicas");
  report
    .add(replicas, `${worker.label} sets replicas to ${replicas.shown}, but gets its ${bound.key} of ${bound.shown}`)
    .help(`set replicas to ${bound.shown}, or change ${bound.key}`)
    .identifiedBy(bound.key)
    .measuring(abs(replicas.number - bound.number))
    .safeFix(Patch.set(replicas, bound.scalar));
}
