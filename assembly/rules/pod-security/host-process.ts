/**
 * Finds Windows containers that run as processes of the node.
 *
 * A HostProcess container has the node's file system, network and devices. It is the Windows
 * counterpart of a privileged container.
 *
 * @severity error
 * @pod-security baseline v1.0
 * @alias polaris:hostProcess pod-security:windowsHostProcess
 * @alias trivy:KSV-0103
 * @mend Remove `securityContext.windowsOptions.hostProcess` from the pod and from each container.
 * @exempt For agents that manage Windows nodes, such as kube-proxy and CNI or CSI plugins.
 */
import { securityContextsOf } from "../../rule-helpers/pod-security-contexts";
import { Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const contexts = securityContextsOf(pod);
  for (let i = 0; i < contexts.length; i++) {
    const hostProcess = contexts[i].node.get("windowsOptions", "hostProcess");
    if (!hostProcess.isTrue()) continue;
    report
      .add(hostProcess, `${contexts[i].owner} sets hostProcess: true`)
      .help("remove it")
      .grantsValueOf(hostProcess)
      .grantsNodeAccess();
  }
}
