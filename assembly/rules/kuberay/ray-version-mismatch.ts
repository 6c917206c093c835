/**
 * Finds Ray images whose version differs from `rayVersion`.
 *
 * KubeRay chooses probes and authentication by `rayVersion`, so it may ask for what the image
 * lacks. Only tags that are known to hold a Ray version count: those of `ray`, `ray-ml` and
 * `ray-llm`, and those of the form `2.N.N-pyNN`.
 *
 * @severity warning
 * @kinds ray
 * @alias chant:WK8403
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @param {string[]} images Patterns for further images whose tags start with their Ray version.
 * @image-part tag
 * @mend Give `rayVersion` and every group's image the same version.
 * @exempt When an image named `ray` is tagged with a version of your own.
 */
import { Image, Node, quote, RayCluster, RayVersion, Report } from "../../sdk";

export function check(cluster: RayCluster, report: Report): void {
  const rayVersion = cluster.spec.get("rayVersion");
  const groups = cluster.groups;
  for (let i = 0; i < groups.length; i++) {
    compare(rayVersion, groups[i].rayContainer.get("image"), groups[i].label, report);
  }
  compare(rayVersion, cluster.spec.get("autoscalerOptions", "image"), "the autoscaler", report);
}

function compare(rayVersion: Node, imageNode: Node, user: string, report: Report): void {
  const declared = RayVersion.parse(rayVersion.text);
  const image = Image.parse(imageNode.text);
  if (declared === null || image === null) return;
  const running = RayVersion.ofImage(image, report.parameter("images").strings());
  if (running === null || !running.differsFrom(declared)) return;

  report
    .add(imageNode, `${user} runs Ray ${running}, but rayVersion is ${quote(rayVersion.text)}`)
    .help("use the same version in rayVersion and in every Ray image");
}
