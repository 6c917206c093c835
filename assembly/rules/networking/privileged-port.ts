/**
 * Finds containers that declare a port below 1024.
 *
 * On many runtimes, listening there takes root or the capability `NET_BIND_SERVICE`, which a server
 * has no other use for.
 *
 * @severity off
 * @alias kube-linter:privileged-ports
 * @alias trivy:KSV-0117
 * @mend Listen on a higher port, and let the Service map its `port` to that `targetPort`.
 * @exempt For pods on the host's network that must answer on a well-known port, and where the sysctl
 * `net.ipv4.ip_unprivileged_port_start` is lowered.
 */
import { numberAndProtocol } from "../../rule-helpers/ports";
import { Container, Report } from "../../sdk";

const FIRST_UNPRIVILEGED_PORT = 1024;

export function check(container: Container, report: Report): void {
  const ports = container.get("ports").items();
  for (let i = 0; i < ports.length; i++) {
    const port = ports[i].get("containerPort");
    const number = port.integerOr(0);
    if (number <= 0 || number >= FIRST_UNPRIVILEGED_PORT) continue;
    report
      .add(port, `${container.label} declares the privileged port ${port.shown}`)
      .help("listen on 1024 or above, and map the port in the Service")
      .grants("containerPort", [numberAndProtocol(port)]);
  }
}
