/**
 * Finds Pods that no controller owns.
 *
 * Nothing replaces such a Pod when its node is drained or lost, and most of its fields cannot be updated. Hooks of
 * Helm and Argo CD, which run once, are not reported.
 *
 * @severity off
 * @kinds Pod
 * @alias kubescape:C-0073
 * @mend Make it the template of a Deployment, or of a Job if it is to run once.
 * @exempt For static Pods, which a kubelet reads from its own disk, and for Pods that a CI runner starts and
 * removes.
 */
import { Report, Resource } from "../../sdk";

export function check(pod: Resource, report: Report): void {
  const owners = pod.metadata.get("ownerReferences");
  if (!owners.isEmpty() || pod.annotations.has("helm.sh/hook") || pod.annotations.has("argocd.argoproj.io/hook"))
    return;

  report
    .add(pod.metadata.get("name"), "the Pod has no controller to replace it")
    .help("run it as a Deployment or a Job")
    .identifiedBy();
}
