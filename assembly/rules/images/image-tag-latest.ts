/**
 * Finds images that have no digest, and either no tag or the tag `latest`.
 *
 * Such a name points at a different image after every push. Replicas that start at different times
 * run different code, and a rollback does not bring the old code back.
 *
 * @severity warning
 * @alias chant:WK8002 chant:WK8006 kube-linter:latest-tag kube-score:container-image-tag polaris:tagNotSpecified
 * @alias trivy:KSV-0013 checkov:CKV_K8S_14
 * @image-part tag
 * @mend Name a version, such as `nginx:1.27.3`, or a digest.
 * @exempt When a later step sets the tag, as Skaffold does. It is better to check what that step writes.
 */
import { isInjected } from "../../operators/pod-templates";
import { Pod, quote, Report, Resource, select } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const triggered = containersWithImageTrigger(pod.resource);
  for (let i = 0; i < pod.containers.length; i++) {
    const container = pod.containers[i];
    const image = container.image;
    if (image === null || image.digest != "" || (image.tag != "" && image.tag != "latest")) continue;
    if (isInjected(container) || (triggered !== null && triggered.has(container.name))) continue;

    const node = container.get("image");
    const fault = image.tag == "" ? "which has no tag" : "whose tag moves";
    report.add(node, `${container.label} uses the image ${quote(node.text)}, ${fault}`).help("pin a version or digest");
  }
}

/** This gives the names of the containers whose image OpenShift replaces with a digest. */
function containersWithImageTrigger(resource: Resource): Set<string> | null {
  if (!resource.is("apps.openshift.io", "DeploymentConfig")) return null;
  const names = new Set<string>();
  const listed = select(resource.spec, "triggers[].imageChangeParams.containerNames[]");
  for (let i = 0; i < listed.length; i++) names.add(listed[i].text);
  return names;
}
