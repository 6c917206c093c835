/**
 * Finds containers that have no seccomp profile, of their own or from the pod.
 *
 * Unless the kubelet is set up to supply one, such a container may make every system call,
 * including those that kernel exploits rely on.
 *
 * @severity info
 * @pod-security restricted v1.19
 * @alias kube-score:container-seccomp-profile polaris:linuxHardening pod-security:seccompProfile_restricted
 * @alias trivy:KSV-0030 trivy:KSV-0104 checkov:CKV_K8S_31 kubescape:C-0055 kubescape:C-0210
 * @fix unsafe The program may make a system call that the runtime's profile blocks.
 * @mend Set `seccompProfile.type` to `RuntimeDefault` in the pod's `securityContext`, which covers every container.
 * @exempt Where every kubelet runs with `seccompDefault`, or a mutating webhook adds the profile.
 */
import { isLeftUnset } from "../../rule-helpers/pod-security-contexts";
import { isExcusedAsWindows } from "../../rule-helpers/pod-security-waivers";
import { allowsRuntimeDefault, seccompAnnotation } from "../../rule-helpers/seccomp-annotations";
import { Container, Patch, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  if (!isLeftUnset(container, "seccompProfile") || isExcusedAsWindows(container.pod, report.standard)) return;

  const profile = container.securityContext.get("seccompProfile");
  const finding = report
    .add(profile, `${container.label} has no seccomp profile`)
    .help("set securityContext.seccompProfile.type to RuntimeDefault, here or on the pod")
    .grants("seccompProfile", ["unset"]);
  // The API server refuses the field in a Windows pod.
  if (!container.pod.isWindows() && allowsRuntimeDefault(seccompAnnotation(container.pod, container)))
    finding.unsafeFix(Patch.set(profile, '{"type":"RuntimeDefault"}'));
}
