/**
 * Finds CockroachDB containers whose `--certs-dir` is on no volume.
 *
 * The official image holds no certificates, so a server fails to start and a client cannot verify the
 * server. A script that names the folder a second time is taken to fill it.
 *
 * @severity warning
 * @checked-against CockroachDB's chart at commit a26cc90 (for v26.2.1)
 * @mend Mount the certificates at that folder, or point `--certs-dir` at where they are mounted.
 * @exempt When your own image holds the certificates, or a webhook injects the volume.
 */
import { CockroachCommand, Container, cleanPath, quote, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const command = CockroachCommand.of(container);
  if (command === null || container.pod.isPartial) return;
  const dir = command.certsDir;
  if (dir == "" || isFilledByScript(command.words, dir)) return;

  const mounts = container.get("volumeMounts").items();
  for (let i = 0; i < mounts.length; i++) {
    const path = cleanPath(mounts[i].get("mountPath").text);
    if (`${dir}/`.startsWith(`${path}/`) || path.startsWith(`${dir}/`) || path == "/") return;
  }
  report
    .add(command.certsFlag, `${container.label} reads certificates from ${quote(dir)}, where nothing is mounted`)
    .help("mount them there, or correct --certs-dir");
}

function isFilledByScript(words: string[], dir: string): bool {
  for (let i = 1; i < words.length; i++) {
    if (words[i].startsWith(dir) && words[i - 1] != "--certs-dir") return true;
  }
  return false;
}
