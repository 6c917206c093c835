/**
 * Finds containers that do not drop all capabilities, or add back any but `NET_BIND_SERVICE`.
 *
 * Runtimes grant a dozen capabilities that few programs use, and each helps an intruder: `NET_RAW`
 * forges packets, `DAC_OVERRIDE` ignores file permissions. Pod Security wants `ALL` in capitals.
 *
 * @severity info
 * @pod-security restricted v1.22
 * @alias chant:WK8205 kube-linter:drop-net-raw-capability polaris:insecureCapabilities
 * @alias pod-security:capabilities_restricted
 * @alias trivy:KSV-0003 trivy:KSV-0004 trivy:KSV-0106 checkov:CKV_K8S_37
 * @fix unsafe A program that changes its user or the owner of files stops working.
 * @mend Set `securityContext.capabilities.drop` to `[ALL]` in each container, and add at most `NET_BIND_SERVICE`.
 * @exempt For images that start as root and then switch user, which takes `SETUID`, `SETGID` and often `CHOWN`.
 */
import { reportAddedCapabilities, USUAL_CAPABILITIES } from "../../rule-helpers/pod-security-capabilities";
import { isExcusedAsWindows } from "../../rule-helpers/pod-security-waivers";
import { Container, Node, Patch, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  if (isExcusedAsWindows(container.pod, report.standard)) return;
  reportAddedCapabilities(container, report, "NET_BIND_SERVICE", "add no capability but NET_BIND_SERVICE");

  const drop = container.securityContext.get("capabilities", "drop");
  if (drop.includes("ALL") || (drop.exists() && !drop.isList())) return;
  const finding = report
    .add(drop, `${container.label} does not drop all capabilities`)
    .help("add ALL, in capitals, to securityContext.capabilities.drop")
    .grants("capability", drop.isEmpty() ? ["usual *"] : keptDespite(drop));
  // The API server refuses the field in a Windows pod.
  if (!container.pod.isWindows()) finding.unsafeFix(Patch.append(drop, '"ALL"'));
}

/** Runtimes, unlike Pod Security, also take `all`. */
function keptDespite(drop: Node): string[] {
  const usual = `${USUAL_CAPABILITIES} NET_RAW`.split(" ");
  const kept: string[] = [];
  for (let i = 0; i < usual.length && !drop.includes("all"); i++) {
    if (!drop.includes(usual[i])) kept.push(`usual ${usual[i]}`);
  }
  return kept;
}
