/**
 * Finds containers that declare the SSH port.
 *
 * An SSH server is a way in that Kubernetes' access control and audit log know nothing of, with
 * keys of its own to rotate.
 *
 * @severity info
 * @alias kube-linter:ssh-port
 * @mend Remove the server and its port, and use `kubectl exec` or `kubectl debug` for a shell.
 * @exempt For Git and SFTP servers, bastions, and MPI workers, which are launched over SSH.
 */
import { Container, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const ports = container.get("ports").items();
  for (let i = 0; i < ports.length; i++) {
    const port = ports[i].get("containerPort");
    const protocol = ports[i].get("protocol");
    if (port.number != 22 || !(protocol.isEmpty() || protocol.is("TCP"))) continue;
    report
      .add(port, `${container.label} declares the SSH port 22`)
      .help("remove it and use kubectl exec for a shell")
      .grantsValueOf(port);
  }
}
