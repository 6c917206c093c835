/**
 * Finds containers that run in privileged mode.
 *
 * Such a container can use every device on its node, so whoever takes over the container takes
 * over the node.
 *
 * @severity error
 * @pod-security baseline v1.0
 * @alias chant:WK8202 kube-linter:privileged-container kube-score:container-security-context-privileged
 * @alias polaris:runAsPrivileged pod-security:privileged kubewarden:pod-privileged
 * @alias trivy:KSV-0017 checkov:CKV_K8S_16 kubescape:C-0057
 * @fix unsafe Network and storage drivers may need this access.
 * @mend Set `securityContext.privileged` to false, and add only the capabilities that the process needs.
 * @exempt For node agents that set up networking or storage, such as CNI and CSI plugins.
 */
import { Container, Patch, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const privileged = container.securityContext.get("privileged");
  if (!privileged.isTrue()) return;

  const finding = report
    .add(privileged, `${container.label} sets privileged: true`)
    .help("set it to false and add only the capabilities needed")
    .grants("capability", ["*"])
    .grants("seccompProfile", ["*"])
    .grants("appArmorProfile", ["*"])
    .grantsNodeAccess();
  // The API server allows such a mount only in a privileged container.
  if (container.get("volumeMounts").itemWith("mountPropagation", "Bidirectional") === null)
    finding.unsafeFix(Patch.setBool(privileged, false));
}
