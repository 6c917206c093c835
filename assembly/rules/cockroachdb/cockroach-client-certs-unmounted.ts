/**
 * Finds secure CockroachDB servers that mount no client certificate.
 *
 * `cockroach init` and `cockroach sql` then cannot log in from the server's pod. The rule looks for
 * `client` in the names of the mounted volumes, their Secrets and their files. It is off by default, since
 * the official chart runs `init` in a Job of its own.
 *
 * @severity off
 * @checked-against CockroachDB's chart at commit a26cc90 (for v26.2.1)
 * @mend Project `client.root.crt` and `client.root.key` into the certificates' folder.
 * @exempt When clients run in pods of their own, which keeps the key of `root` off the servers.
 */
import { CockroachCommand, Container, Node, Report, Severity, select } from "../../sdk";

export function check(container: Container, report: Report): void {
  const command = CockroachCommand.of(container);
  if (command === null || container.pod.isPartial || !command.isServer() || command.certsDir == "") return;

  const names = select(container.node, "volumeMounts[].name");
  for (let i = 0; i < names.length; i++) {
    const volume = container.pod.volumeNamed(names[i].text);
    if (names[i].text.includes("client") || (volume !== null && holdsClientFiles(volume))) return;
  }
  report
    .add(
      command.certsFlag,
      `${container.label} mounts no client certificate, so cockroach init and sql cannot log in there`,
    )
    .help("mount client.root.crt and client.root.key, or run clients in a pod of their own")
    .atMost(Severity.Info);
}

function holdsClientFiles(volume: Node): bool {
  return select(volume, "secret")
    .concat(select(volume, "projected.sources[].secret"))
    .some((secret) =>
      select(secret, "items[].path")
        .concat([secret.get("secretName"), secret.get("name")])
        .some((name) => name.text.includes("client")),
    );
}
