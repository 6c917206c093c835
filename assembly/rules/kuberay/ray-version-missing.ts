/**
 * Finds Ray clusters that do not say which version of Ray they run.
 *
 * KubeRay reads `rayVersion`, not the image, to decide what Ray can do. Without it the operator
 * falls back to probes that need `wget` in the image, and refuses token authentication.
 *
 * @severity warning
 * @kinds ray
 * @alias chant:WK8402
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Set `rayVersion` to the version of Ray in the image, in quotes.
 * @exempt When the image has `wget` and the cluster uses no feature that depends on the version.
 */
import { Image, RayCluster, RayVersion, Report } from "../../sdk";

export function check(cluster: RayCluster, report: Report): void {
  const rayVersion = cluster.spec.get("rayVersion");
  if (!rayVersion.isEmpty()) return;

  const image = Image.parse(cluster.head.rayContainer.get("image").text);
  const version = image !== null ? RayVersion.ofImage(image, []) : null;
  report
    .add(rayVersion, "the Ray cluster has no rayVersion")
    .help(
      version !== null
        ? `set rayVersion: "${version}", as in the head's image`
        : "set it to the version of Ray in the image",
    );
}
