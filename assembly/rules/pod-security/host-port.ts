/**
 * Finds containers that take a port of the node.
 *
 * Whoever can reach the node can reach the port, and only one such pod fits on each node. In a Pod
 * with `hostNetwork`, the API server makes every `containerPort` a host port.
 *
 * @severity warning
 * @pod-security baseline v1.0
 * @alias polaris:hostPortSet pod-security:hostPorts
 * @alias trivy:KSV-0024 checkov:CKV_K8S_26 kubescape:C-0044
 * @mend Remove `hostPort`, and expose the port through a Service. With `internalTrafficPolicy: Local`, a Service
 * keeps traffic on the caller's node.
 * @exempt For DaemonSets that must answer on each node's address, such as ingress controllers on bare metal.
 */
import { numberAndProtocol } from "../../rule-helpers/ports";
import { Container, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const pod = container.pod;
  const ports = container.get("ports").items();
  for (let i = 0; i < ports.length; i++) {
    const hostPort = ports[i].get("hostPort");
    const isOnHostNetwork = pod.spec.get("hostNetwork").isTrue();
    // The API server fills in hostPort in Pods, but not in templates.
    const isDefaulted = isOnHostNetwork && pod.resource.is("", "Pod") && (!hostPort.exists() || hostPort.number == 0);
    const port = isDefaulted ? ports[i].get("containerPort") : hostPort;
    if (port.integerOr(0) == 0) continue;
    const address = ports[i].get("hostIP").text;

    report
      .add(hostPort, `${container.label} takes port ${port.shown} of the node`)
      .help(`remove ${isOnHostNetwork ? "hostNetwork and any hostPort," : "hostPort"} and use a Service`)
      .grants("hostPort", [numberAndProtocol(port)])
      .grants("hostIP", [address == "" || address == "0.0.0.0" ? "*" : address]);
  }
}
