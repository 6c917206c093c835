/**
 * Finds containers that do not forbid privilege escalation.
 *
 * Unless it is forbidden, a process can gain rights by running a setuid program or one with file
 * capabilities, so an intruder who starts as an ordinary user may become root.
 *
 * @severity info
 * @pod-security restricted v1.8
 * @alias kube-linter:privilege-escalation-container polaris:privilegeEscalationAllowed
 * @alias pod-security:allowPrivilegeEscalation kubewarden:allow-privilege-escalation-psp
 * @alias trivy:KSV-0001 checkov:CKV_K8S_20 kubescape:C-0016
 * @fix unsafe Programs such as `sudo`, and those with file capabilities, stop working.
 * @mend Set `securityContext.allowPrivilegeEscalation` to false in each container. The pod has no such field.
 * @exempt For containers that have to be privileged, or that rely on a setuid program.
 */
import { isExcusedAsWindows } from "../../rule-helpers/pod-security-waivers";
import { Container, Patch, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const allowed = container.securityContext.get("allowPrivilegeEscalation");
  if ((allowed.exists() && !allowed.isTrue()) || isExcusedAsWindows(container.pod, report.standard)) return;

  const fault = allowed.exists()
    ? "sets allowPrivilegeEscalation: true"
    : "does not set allowPrivilegeEscalation: false";
  const finding = report.add(allowed, `${container.label} ${fault}`).grantsValueOf(allowed);
  if (hasAdminRights(container)) {
    finding.help("do without privileged and SYS_ADMIN, then set it to false");
    return;
  }
  finding.help("set securityContext.allowPrivilegeEscalation to false");
  // The API server refuses the field in a Windows pod.
  if (!container.pod.isWindows()) finding.unsafeFix(Patch.setBool(allowed, false));
}

/** Forbidding escalation beside these is either refused by the API server or pointless. */
function hasAdminRights(container: Container): bool {
  const added = container.securityContext.get("capabilities", "add");
  return (
    container.securityContext.get("privileged").isTrue() ||
    added.includes("SYS_ADMIN") ||
    added.includes("CAP_SYS_ADMIN")
  );
}
