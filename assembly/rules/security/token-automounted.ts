/**
 * Finds pods that get a token for the Kubernetes API mounted.
 *
 * Few programs call the API, but whoever breaks into a container can use its token. The pod's
 * `automountServiceAccountToken` counts if it is set, and otherwise that of its service account.
 *
 * @severity off
 * @reads ServiceAccount
 * @alias polaris:automountServiceAccountToken
 * @alias trivy:KSV-0036 checkov:CKV_K8S_38 kubescape:C-0034 kubescape:C-0190 kubescape:C-0261
 * @fix unsafe A program that calls the Kubernetes API needs the token.
 * @mend Set `automountServiceAccountToken: false` on the pod or on its ServiceAccount.
 * @exempt For controllers, and for pods with a sidecar that calls the API or logs in with the token.
 */
import { mountsToken } from "../../rule-helpers/service-accounts";
import { Patch, Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  if (!mountsToken(pod, report.others)) return;

  const automount = pod.spec.get("automountServiceAccountToken");
  report
    .add(automount, `${pod.label} mounts a service account token`)
    .help("set automountServiceAccountToken: false unless it calls the Kubernetes API")
    .unsafeFix(Patch.setBool(automount, false));
}
