/**
 * Finds containers whose pull policy, written or defaulted, is not `Always`.
 *
 * A node then runs the copy that it has. That copy may be stale, or a private image that another
 * tenant's credentials pulled.
 *
 * @severity off
 * @alias kube-score:container-image-pull-policy polaris:pullPolicyNotAlways
 * @alias checkov:CKV_K8S_15 kubescape:C-0075
 * @fix unsafe The container no longer starts while the registry is out of reach.
 * @mend Set `imagePullPolicy: Always`. Layers that the node has are not fetched again.
 * @exempt For images that are loaded onto the nodes, and for pods that must start while the registry is down.
 */
import { isInjected } from "../../operators/pod-templates";
import { Container, Image, isOneOf, Patch, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const image = container.image;
  if (image === null || isInjected(container)) return;
  const written = container.get("imagePullPolicy");
  const policy = written.isEmpty() ? defaultPolicy(image) : written.text;
  if (!isOneOf(policy, "IfNotPresent Never")) return;

  report
    .add(written, `${container.label} has the pull policy ${policy}`)
    .help("set imagePullPolicy: Always")
    .grants("imagePullPolicy", policy == "Never" ? [policy, "IfNotPresent"] : [policy])
    .unsafeFix(Patch.setString(written, "Always"));
}

function defaultPolicy(image: Image): string {
  return image.tag == "latest" || (image.tag == "" && image.digest == "") ? "Always" : "IfNotPresent";
}
