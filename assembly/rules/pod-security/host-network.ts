/**
 * Finds pods that use the node's network.
 *
 * Their containers can reach what listens on the node's loopback interface, can take the node's
 * ports, and escape most NetworkPolicies.
 *
 * @severity warning
 * @pod-security baseline v1.0
 * @alias chant:WK8207 kube-linter:host-network polaris:hostNetworkSet pod-security:hostNamespaces
 * @alias kubewarden:host-namespaces-psp
 * @alias trivy:KSV-0009 checkov:CKV_K8S_19 kubescape:C-0041
 * @mend Remove `hostNetwork`, and expose the pod's ports through a Service.
 * @exempt For node agents that set up or measure the node's network, such as CNI plugins and node exporters.
 */
import { Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const hostNetwork = pod.spec.get("hostNetwork");
  if (!hostNetwork.isTrue()) return;
  report
    .add(hostNetwork, `${pod.label} sets hostNetwork: true`)
    .help("remove it and expose ports through a Service")
    .grants("hostPort", ["*"])
    .grants("hostIP", ["*"])
    .grantsNodeAccess();
}
