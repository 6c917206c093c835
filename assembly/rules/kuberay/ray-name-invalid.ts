/**
 * Finds Ray objects with a name that KubeRay refuses.
 *
 * The operator derives the names of clusters and Services from it, so it allows less than the API
 * server does: 53 characters for a RayCluster, 47 for a RayJob or RayService, 36 for a RayCronJob,
 * and no dot or leading digit. Without its optional webhook, the object is stored and never started.
 *
 * @severity error
 * @kinds ray
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Shorten the name, start it with a letter, and use only lower-case letters, digits and hyphens.
 * @exempt When an older KubeRay, which shortens long names itself, already runs the object.
 */
import { isDnsPart } from "../../kubernetes/label-syntax";
import { isLower, Report, Resource } from "../../sdk";

/** This stands for the five characters that the API server appends to `generateName`. */
const GENERATED_SUFFIX = "xxxxx";

export function check(resource: Resource, report: Report): void {
  const isGenerated = resource.metadata.get("name").isEmpty();
  const node = resource.metadata.get(isGenerated ? "generateName" : "name");
  if (node.text == "") return;
  const name = isGenerated ? node.text + GENERATED_SUFFIX : node.text;
  const kind = resource.kind;
  const longest = kind == "RayCluster" ? 53 : kind == "RayCronJob" ? 36 : 47;

  if (name.length > longest) {
    report
      .add(
        node,
        `the ${isGenerated ? "generated " : ""}name has ${name.length} characters, and a ${kind} may have ${longest}`,
      )
      .help(`shorten it by ${name.length - longest}`);
  }
  if (kind != "RayCronJob" && !(isLower(name.charCodeAt(0)) && isDnsPart(name))) {
    report
      .add(node, `${node.key} ${node.shown} is not the DNS label that KubeRay requires`)
      .help("start with a letter, and use only lower-case letters, digits and inner hyphens");
  }
}
