/**
 * Finds sysctls that Pod Security does not list as safe.
 *
 * Such a setting may affect other pods or use up the node's resources, and a kubelet refuses the
 * pod unless it was told to allow that sysctl. The list grew in v1.27, v1.29, v1.32 and v1.37.
 *
 * @severity warning
 * @pod-security baseline v1.0
 * @alias kube-linter:unsafe-sysctls pod-security:sysctls kubewarden:sysctl-psp
 * @alias trivy:KSV-0026
 * @mend Remove it from `securityContext.sysctls`. Write a safe sysctl with dots: Pod Security does not know the
 * spelling with slashes.
 * @exempt For pods that are pinned to nodes whose kubelet lists the sysctl in `allowedUnsafeSysctls`.
 */
import { isOneOf, Pod, Report } from "../../sdk";

const IPV4 = "net.ipv4.";
const NEVER = -1;

export function check(pod: Pod, report: Report): void {
  const sysctls = pod.securityContext.get("sysctls").items();
  for (let i = 0; i < sysctls.length; i++) {
    const name = sysctls[i].get("name");
    if (!name.isString()) continue;
    const minor = safeSince(name.text);
    if (minor != NEVER && report.standard.since(minor)) continue;

    report
      .add(name, `${pod.label} sets the unsafe sysctl ${name.shown}`)
      .help(minor == NEVER ? "remove it" : `remove it, or move to Pod Security v1.${minor}, which allows it`)
      .grantsValueOf(name)
      .grantsValueOf(sysctls[i].get("value"));
  }
}

/** This gives the minor of the first version of the standards that allows it. */
function safeSince(sysctl: string): i32 {
  if (sysctl == "kernel.shm_rmid_forced") return 0;
  if (!sysctl.startsWith(IPV4)) return NEVER;
  const name = sysctl.substring(IPV4.length);
  if (isOneOf(name, "ip_local_port_range ip_unprivileged_port_start ping_group_range tcp_syncookies")) return 0;
  if (name == "ip_local_reserved_ports") return 27;
  if (isOneOf(name, "tcp_fin_timeout tcp_keepalive_intvl tcp_keepalive_probes tcp_keepalive_time")) return 29;
  if (isOneOf(name, "tcp_rmem tcp_wmem")) return 32;
  return isOneOf(name, "tcp_notsent_lowat tcp_slow_start_after_idle") ? 37 : NEVER;
}
