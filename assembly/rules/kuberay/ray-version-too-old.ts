/**
 * Finds Ray clusters that use a feature which their `rayVersion` lacks.
 *
 * Token authentication needs Ray 2.52.0, Kubernetes tokens 2.55.0, and a worker group's `priority`
 * 2.56.0. KubeRay goes by `rayVersion` alone, and refuses the cluster if it is lower, absent or no version.
 *
 * @severity error
 * @kinds ray
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Move the images and `rayVersion` to a release that has the feature. For a nightly image, give
 * the number of the release that it leads to.
 * @exempt When a mutating webhook or an overlay sets `rayVersion`.
 */
import { RayCluster, RayVersion, Report } from "../../sdk";

export function check(cluster: RayCluster, report: Report): void {
  const auth = cluster.spec.get("authOptions");
  // The newest feature comes first, so that one upgrade is enough.
  if (cluster.workers.some((worker) => worker.hasPriority())) {
    requireMinor(cluster, 56, "a worker group's priority", report);
  } else if (auth.get("mode").is("token")) {
    if (auth.get("enableK8sTokenAuth").isTrue()) requireMinor(cluster, 55, "enableK8sTokenAuth", report);
    else requireMinor(cluster, 52, "token authentication", report);
  }
}

function requireMinor(cluster: RayCluster, minor: i32, feature: string, report: Report): void {
  const declared = cluster.spec.get("rayVersion");
  if (declared.exists() && !declared.isString()) return;
  const version = RayVersion.parse(declared.text.trim());
  if (version !== null && !version.isBelow(2, minor)) return;

  const found = declared.isEmpty()
    ? "not set"
    : version === null
      ? `${declared.shown}, which is no version`
      : declared.shown;
  report
    .add(declared, `${feature} needs Ray 2.${minor}.0, but rayVersion is ${found}`)
    .help(`use Ray 2.${minor}.0 or later, and say so in rayVersion`)
    .identifiedBy(feature)
    .measuring(version !== null ? -version.rank : 0);
}
