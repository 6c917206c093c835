/**
 * Finds containers that ask for an unmasked `/proc`.
 *
 * Runtimes hide or write-protect the parts of `/proc` that expose the node's kernel. From v1.35 the
 * baseline level lets a pod in a user namespace see them; the restricted level never does.
 *
 * @severity warning
 * @pod-security baseline v1.0
 * @alias kube-linter:unsafe-proc-mount polaris:procMount pod-security:procMount pod-security:procMount_restricted
 * @alias kubewarden:allowed-proc-mount-types-psp
 * @alias trivy:KSV-0027
 * @mend Remove `securityContext.procMount`.
 * @exempt For containers that run containers themselves, in a pod with `hostUsers: false`.
 */
import { isExcusedByUserNamespace } from "../../rule-helpers/pod-security-waivers";
import { Container, Level, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const procMount = container.securityContext.get("procMount");
  if (!procMount.isString() || procMount.is("Default")) return;
  if (report.standard.level != Level.Restricted && isExcusedByUserNamespace(container.pod, report.standard)) return;

  report.add(procMount, `${container.label} sets procMount: ${procMount.shown}`).help("remove it").grantsNodeAccess();
}
