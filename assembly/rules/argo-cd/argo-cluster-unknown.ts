/**
 * Finds Applications for a cluster that Argo CD does not know.
 *
 * Argo CD knows its own cluster, and each that has a Secret labelled `argocd.argoproj.io/secret-type:
 * cluster`. It matches the Secret's keys `server` and `name`, never the Secret's own name. For any other
 * destination it syncs nothing. At admission the rule lists only Secrets with that label.
 *
 * @severity error if complete
 * @kinds argoproj.io/Application argoproj.io/ApplicationSet
 * @reads Secret
 * @alias chant:ARGO003
 * @checked-against Argo CD at commit 37ee009 (3.6.0 in development)
 * @mend Register the cluster, or correct `destination`.
 * @exempt When `argocd cluster add` or a secrets operator makes the Secrets, declare Secrets under
 * `elsewhere`.
 */
import { ANY_NAMESPACE, ArgoApplication, decodeBase64, holdsVariable, Others, Report, Resource } from "../../sdk";

const TYPE_LABEL = "argocd.argoproj.io/secret-type";
const UNREADABLE = "*";

export function check(application: ArgoApplication, report: Report): void {
  const server = application.spec.get("destination", "server");
  const name = application.spec.get("destination", "name");
  if (server.isEmpty() == name.isEmpty()) return;
  const field = server.isEmpty() ? name : server;
  const key = clusterKey(field.key, field.text);
  if (!field.isString() || holdsVariable(field.text)) return;
  if (key == "server https://kubernetes.default.svc" || key == "name in-cluster") return;
  if (!isAbsent(key, report.others) || !isAbsent(clusterKey(field.key, UNREADABLE), report.others)) return;

  report
    .add(field, `no cluster Secret was found with the ${field.key} ${field.shown}`)
    .help('register the cluster with Argo CD, or declare its Secret under "elsewhere"');
}

function isAbsent(key: string, others: Others): bool {
  return others.withKey("Secret", ANY_NAMESPACE, clusterKeys, key, `${TYPE_LABEL}=cluster`).isAbsent();
}

function clusterKey(field: string, value: string): string {
  let end = value.length;
  while (field == "server" && value.charAt(end - 1) == "/") end--;
  return `${field} ${value.substring(0, end)}`;
}

function clusterKeys(secret: Resource): string[] {
  if (!secret.labels.get(TYPE_LABEL).is("cluster")) return [];
  return [clusterKey("server", valueIn(secret, "server")), clusterKey("name", valueIn(secret, "name"))];
}

/** SOPS writes `ENC[…]` in place of a value. */
function valueIn(secret: Resource, key: string): string {
  const plain = secret.root.get("stringData", key);
  const value = plain.exists() ? plain.scalar : decodeText(secret.root.get("data", key).text);
  return holdsVariable(value) || value.startsWith("ENC[") ? UNREADABLE : value;
}

function decodeText(base64: string): string {
  const decoded = decodeBase64(base64);
  if (decoded === null) return UNREADABLE;
  const bytes = new Uint8Array(decoded.length);
  for (let i = 0; i < decoded.length; i++) bytes[i] = decoded.charCodeAt(i);
  return String.UTF8.decode(bytes.buffer);
}
