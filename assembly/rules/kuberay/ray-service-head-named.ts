/**
 * Finds RayServices that name their head Service.
 *
 * A RayService runs two clusters during an upgrade, and each needs a head Service of its own. So
 * KubeRay chooses the names, and refuses a RayService that sets one.
 *
 * @severity error
 * @kinds ray.io/RayService
 * @fix unsafe Clients that expect the name must use `NAME-head-svc`, after the RayService.
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Remove the name, and connect to `NAME-head-svc`, which follows the active cluster.
 * @exempt When an overlay removes the name before the manifest is applied.
 */
import { Patch, RayCluster, Report } from "../../sdk";

export function check(cluster: RayCluster, report: Report): void {
  const name = cluster.head.node.get("headService", "metadata", "name");
  if (name.text == "") return;
  report
    .add(name, `the head Service is named ${name.shown}, which a RayService does not allow`)
    .help("remove the name")
    .unsafeFix(Patch.remove(name));
}
