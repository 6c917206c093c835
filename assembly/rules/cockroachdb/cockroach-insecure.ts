/**
 * Finds CockroachDB servers that start with `--insecure`.
 *
 * Such a server has no TLS and no authentication: whoever reaches its port can log in as `root`, or join
 * the cluster as a node.
 *
 * @severity error
 * @checked-against CockroachDB's chart at commit a26cc90 (for v26.2.1)
 * @mend Replace the flag with `--certs-dir` and mount the node's certificates. In the official chart, set
 * `tls.enabled: true`.
 * @exempt For a throwaway database in tests or on a developer's machine.
 */
import { CockroachCommand, Container, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const command = CockroachCommand.of(container);
  if (command === null || !command.isServer() || !command.insecureFlag.exists()) return;

  report
    .add(command.insecureFlag, `${container.label} starts CockroachDB with --insecure, so anyone can log in as root`)
    .help("replace it with --certs-dir and mount the node's certificates");
}
