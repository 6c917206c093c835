/**
 * Finds images that have no digest, and either no tag or the tag `latest`.
 *
 * Such a name points at a different image after every push. Replicas that start at different times
 * run different code, and a rollback does not bring the old code back.
 *
 * @severity warning
 * @alias chant:WK8002 chant:WK8006 kube-linter:latest-tag kube-score:container-image-tag polaris:tagNotSpecified
 * @mend Name a version, such as `nginx:1.27.3`, or a digest.
 * @exempt When a later step sets the tag, as Skaffold does. It is better to check what that step writes.
 */
import { isInjected } from "../../checks/templates";
import { Container, quote, Report, select } from "../../sdk";

export function check(container: Container, report: Report): void {
  const image = container.image;
  if (image === null || image.digest != "" || (image.tag != "" && image.tag != "latest")) return;
  if (isInjected(container) || followsImageStream(container)) return;

  const node = container.get("image");
  const fault = image.tag == "" ? "which has no tag" : "whose tag moves";
  report.add(node, `${container.label} uses the image ${quote(node.text)}, ${fault}`).help("pin a version or digest");
}

/** OpenShift replaces the image of such a container with a digest. */
function followsImageStream(container: Container): bool {
  const resource = container.pod.resource;
  if (!resource.is("apps.openshift.io", "DeploymentConfig")) return false;
  const lists = select(resource.spec, "triggers[].imageChangeParams.containerNames");
  for (let i = 0; i < lists.length; i++) {
    if (lists[i].includes(container.name)) return true;
  }
  return false;
}
