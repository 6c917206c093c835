/**
 * Finds containers that add a capability beyond the usual set of container runtimes.
 *
 * Capabilities such as `SYS_ADMIN`, `SYS_PTRACE` and `NET_ADMIN` are parts of root's power over the
 * kernel, and several lead out of the container. Pod Security compares names exactly, so it
 * allows `CHOWN` but neither `chown` nor `CAP_CHOWN`.
 *
 * @severity warning
 * @pod-security baseline v1.0
 * @alias polaris:dangerousCapabilities pod-security:capabilities_baseline kubewarden:capabilities-psp
 * @alias trivy:KSV-0005 trivy:KSV-0022 trivy:KSV-0119 trivy:KSV-0120 checkov:CKV_K8S_25 checkov:CKV_K8S_39
 * @alias kubescape:C-0046
 * @yields-to capabilities-not-dropped
 * @mend Remove it from `securityContext.capabilities.add`. The baseline level allows `AUDIT_WRITE`, `CHOWN`,
 * `DAC_OVERRIDE`, `FOWNER`, `FSETID`, `KILL`, `MKNOD`, `NET_BIND_SERVICE`, `SETFCAP`, `SETGID`, `SETPCAP`,
 * `SETUID` and `SYS_CHROOT`.
 * @exempt For the one container that needs it, such as a service mesh's init container with `NET_ADMIN`.
 */
import { reportAddedCapabilities, USUAL_CAPABILITIES } from "../../rule-helpers/pod-security-capabilities";
import { isTwinExcusedAsWindows } from "../../rule-helpers/pod-security-waivers";
import { Container, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  if (isTwinExcusedAsWindows(container.pod, report.standard)) return;
  reportAddedCapabilities(container, report, USUAL_CAPABILITIES, "remove it from capabilities.add");
}
