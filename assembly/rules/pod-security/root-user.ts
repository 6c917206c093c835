/**
 * Finds pods and containers that ask to run as user 0.
 *
 * Root in a container owns the files of its volumes, and is root on the node once it gets out. The
 * pod's value counts even where each container overrides it, since an injected one would not. From
 * v1.35, Pod Security excuses pods with `hostUsers: false`.
 *
 * @severity warning
 * @pod-security restricted v1.23
 * @alias pod-security:runAsUser kubewarden:user-group-psp
 * @alias trivy:KSV-0105 checkov:CKV_K8S_23 kubescape:C-0013
 * @mend Set `runAsUser` to another user. If root only changes the owner of a volume, set the pod's `fsGroup` instead.
 * @exempt For node agents that read or change files that belong to the node's root.
 */
import { securityContextsOf } from "../../rule-helpers/pod-security-contexts";
import { isExcusedByUserNamespace } from "../../rule-helpers/pod-security-waivers";
import { Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  if (isExcusedByUserNamespace(pod, report.standard)) return;
  const contexts = securityContextsOf(pod);
  for (let i = 0; i < contexts.length; i++) {
    const user = contexts[i].node.get("runAsUser");
    if (user.number == 0)
      report.add(user, `${contexts[i].owner} sets runAsUser: 0`).help("choose a user other than 0").grantsValueOf(user);
  }
}
