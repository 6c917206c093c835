/**
 * Finds Ray jobs that have no cluster to run on.
 *
 * A job either describes a new cluster or names an existing one. Despite its name, `clusterSelector`
 * matches no labels: KubeRay reads the cluster's name from its key `ray.io/cluster`.
 *
 * @severity error
 * @kinds ray.io/RayJob ray.io/RayCronJob
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Add `rayClusterSpec`, or `clusterSelector: {ray.io/cluster: NAME}`.
 * @exempt For a fragment or template that is given its cluster before it is applied.
 */
import { RayJob, Report } from "../../sdk";

export function check(job: RayJob, report: Report): void {
  const selector = job.spec.get("clusterSelector");
  const name = selector.get("ray.io/cluster");
  if (job.selectsCluster() && name.isEmpty()) {
    report.add(name, "clusterSelector names no cluster").help("set its key ray.io/cluster to the name of a RayCluster");
  } else if (selector.isEmpty() && !job.spec.has("rayClusterSpec")) {
    report
      .add(job.spec.get("rayClusterSpec"), "the job has neither rayClusterSpec nor clusterSelector")
      .help("describe a new cluster in rayClusterSpec, or name an existing one in clusterSelector");
  }
}
