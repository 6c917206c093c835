/**
 * Finds pods and containers that choose an SELinux user or role, or a type not meant for containers.
 *
 * On nodes with SELinux, the label is what keeps a container from the node's files. A type such
 * as `spc_t` lifts that confinement.
 *
 * @severity warning
 * @pod-security baseline v1.0
 * @alias pod-security:seLinuxOptions kubewarden:selinux-psp
 * @alias trivy:KSV-0025
 * @mend Remove `user` and `role` from `seLinuxOptions`. Leave `type` out, or use `container_t`, `container_init_t`,
 * `container_kvm_t` or, from v1.31, `container_engine_t`. Any `level` is allowed.
 * @exempt For node agents that read the node's files, or that run under an SELinux policy written for them.
 */
import { SecurityContext, securityContextsOf } from "../../rule-helpers/pod-security-contexts";
import { isOneOf, Node, Pod, Report, Standard } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const contexts = securityContextsOf(pod);
  for (let i = 0; i < contexts.length; i++) {
    const options = contexts[i].node.get("seLinuxOptions");
    if (!options.isMap()) continue;
    reportIfSet(contexts[i], options.get("user"), "remove it", report);
    reportIfSet(contexts[i], options.get("role"), "remove it", report);
    const type = options.get("type");
    if (!isContainerType(type.text, report.standard))
      reportIfSet(contexts[i], type, "remove it or use container_t", report);
  }
}

function isContainerType(type: string, standard: Standard): bool {
  if (type == "container_engine_t") return standard.since(31);
  return isOneOf(type, "container_t container_init_t container_kvm_t");
}

function reportIfSet(context: SecurityContext, option: Node, help: string, report: Report): void {
  if (option.text == "") return;
  report
    .add(option, `${context.owner} sets seLinuxOptions.${option.key}: ${option.shown}`)
    .help(help)
    .grantsValueOf(option)
    .grantsNodeAccess();
}
