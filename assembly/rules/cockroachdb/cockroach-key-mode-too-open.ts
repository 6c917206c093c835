/**
 * Finds CockroachDB keys that are mounted with a mode which CockroachDB refuses.
 *
 * It does not load a key that others can use or that its group can write, and Kubernetes mounts a Secret
 * with mode 0644 by default. Mind the leading zero: `0400` is octal, while `400` is decimal and means
 * 0620.
 *
 * A Secret that a client mounts whole may hold no key, so that finding is a warning. The rule is silent
 * where `COCKROACH_SKIP_KEY_PERMISSION_CHECK` is or may be set.
 *
 * @severity error
 * @checked-against CockroachDB's certificate loader at commit 0116efa, and its chart at commit a26cc90
 * (for v26.2.1)
 * @mend Set the mode to `0400`, or 256 in JSON. If the container does not run as root, use `0440` and make
 * `fsGroup` its group, or copy the keys to an `emptyDir` in an init container as the official chart does.
 * @exempt When your own image sets `COCKROACH_SKIP_KEY_PERMISSION_CHECK`.
 */
import {
  CockroachCommand,
  Container,
  cleanPath,
  Finding,
  isOneOf,
  Node,
  quote,
  Report,
  Severity,
  select,
} from "../../sdk";

const SKIP_VARIABLE = "COCKROACH_SKIP_KEY_PERMISSION_CHECK";
const REFUSED_BITS = 0o037;
const DEFAULT_MODE = 0o644;

export function check(container: Container, report: Report): void {
  const command = CockroachCommand.of(container);
  if (command === null || maySkipCheck(command)) return;
  const volume = volumeAt(container, command.certsDir);
  if (volume === null) return;

  const defaultMode = volume.get("secret").or(volume.get("projected")).get("defaultMode");
  const secrets = select(volume, "secret").concat(select(volume, "projected.sources[].secret"));
  const label = container.pod.volumeLabel(volume);
  const keys = select(volume, "secret.items[]")
    .concat(select(volume, "projected.sources[].secret.items[]"))
    .filter((item) => isLoadedKey(item.get("path").text));
  for (let i = 0; i < keys.length; i++) {
    checkMode(keys[i].get("mode").or(defaultMode), `${label} gives ${quote(keys[i].get("path").text)}`, report);
  }
  if (keys.length > 0 || !secrets.some((secret) => secret.get("items").isEmpty())) return;
  const finding = checkMode(defaultMode, `${label} gives its keys`, report);
  if (finding !== null && !command.isServer()) finding.atMost(Severity.Warning);
}

function checkMode(node: Node, subject: string, report: Report): Finding | null {
  const mode = <i32>(node.exists() ? node.integerOr(0) : DEFAULT_MODE);
  if (mode < 0 || (mode & REFUSED_BITS) == 0) return null;
  return report
    .add(node, `${subject} the mode 0${mode.toString(8)}, which CockroachDB refuses`)
    .help(mode == 400 || mode == 440 ? `write 0${mode}, since ${mode} is decimal` : `set ${node.key} to 0400`)
    .grants("mode", bitsOf(mode & REFUSED_BITS))
    .grantsValueOf(node.parent!.get("path"));
}

function bitsOf(mode: i32): string[] {
  const bits: string[] = [];
  for (let bit = 1; bit <= mode; bit <<= 1) {
    if (mode & bit) bits.push(`0${bit.toString(8)}`);
  }
  return bits;
}

/** It reads no subfolder, and no key of a certificate authority. */
function isLoadedKey(path: string): bool {
  return path.endsWith(".key") && !path.includes("/") && !path.startsWith("ca.") && !path.startsWith("ca-");
}

function volumeAt(container: Container, dir: string): Node | null {
  const mounts = container.get("volumeMounts").items();
  for (let i = 0; i < mounts.length; i++) {
    const isWhole = mounts[i].get("subPath").isEmpty() && mounts[i].get("subPathExpr").isEmpty();
    if (isWhole && cleanPath(mounts[i].get("mountPath").text) == dir) {
      return container.pod.volumeNamed(mounts[i].get("name").text);
    }
  }
  return null;
}

function maySkipCheck(command: CockroachCommand): bool {
  const container = command.container;
  const variable = container.get("env").itemWith("name", SKIP_VARIABLE);
  if (command.words.some((word) => word.startsWith(SKIP_VARIABLE))) return true;
  if (variable === null) return !container.get("envFrom").isEmpty();
  return !isOneOf(variable.get("value").scalar, "false False FALSE f F 0");
}
