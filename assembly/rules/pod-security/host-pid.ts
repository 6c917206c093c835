/**
 * Finds pods that share the node's process namespace.
 *
 * Their containers can see, and often signal or trace, every process on the node.
 *
 * @severity warning
 * @pod-security baseline v1.0
 * @alias chant:WK8208 kube-linter:host-pid polaris:hostPIDSet pod-security:hostNamespaces
 * @alias kubewarden:host-namespaces-psp
 * @alias trivy:KSV-0010 checkov:CKV_K8S_17 kubescape:C-0038 kubescape:C-0275
 * @mend Remove `hostPID`. If the pod's containers need to see each other's processes, set `shareProcessNamespace`.
 * @exempt For node agents that watch other processes, such as profilers and security monitors.
 */
import { Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const hostPID = pod.spec.get("hostPID");
  if (hostPID.isTrue()) report.add(hostPID, `${pod.label} sets hostPID: true`).help("remove it").grantsNodeAccess();
}
