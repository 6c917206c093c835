/**
 * Finds hosts of an Ingress that no `tls` entry covers.
 *
 * They are served over plain HTTP, or with the controller's fallback certificate, which clients do
 * not trust. An entry without `hosts` is taken to cover them all. So is an annotation that passes
 * TLS through to the backend, or names a certificate that the cloud's load balancer holds.
 *
 * @severity off
 * @kinds networking.k8s.io/Ingress
 * @alias polaris:tlsSettingsMissing kubewarden:ingress
 * @alias kubescape:C-0263
 * @mend Add the host to an entry of `spec.tls` whose Secret holds a certificate for it.
 * @exempt When TLS ends before the controller, at a CDN or a load balancer that is set up elsewhere.
 */
import { Node, quote, Report, Resource } from "../../sdk";

const TLS_ANNOTATIONS: StaticArray<string> = [
  "alb.ingress.kubernetes.io/certificate-arn",
  "appgw.ingress.kubernetes.io/appgw-ssl-certificate",
  "ingress.gcp.kubernetes.io/pre-shared-cert",
  "networking.gke.io/managed-certificates",
  "route.openshift.io/termination",
];

export function check(ingress: Resource, report: Report): void {
  if (ingress.annotations.entries().some((annotation) => setsUpTls(annotation))) return;
  const tls = ingress.spec.get("tls");
  if (tls.isEmpty()) {
    const hosts = ingress.spec
      .get("rules")
      .items()
      .map<string>((rule) => (rule.get("host").isEmpty() ? "*" : rule.get("host").text));
    report
      .add(tls, "the Ingress has no tls")
      .help("add spec.tls with its hosts and a certificate's secretName")
      .grants("hosts", hosts);
  }
  if (tls.size == 0 || !tls.isList()) return;

  const covered = new Set<string>();
  const entries = tls.items();
  for (let i = 0; i < entries.length; i++) {
    const hosts = entries[i].get("hosts").strings();
    if (hosts.length == 0) return;
    for (let j = 0; j < hosts.length; j++) covered.add(hosts[j]);
  }
  const rules = ingress.spec.get("rules").items();
  for (let i = 0; i < rules.length; i++) {
    const host = rules[i].get("host").text;
    if (host == "" || covered.has(host) || covered.has(wildcardFor(host))) continue;
    report
      .add(rules[i].get("host"), `no tls entry covers the host ${quote(host)}`)
      .help("add it to spec.tls")
      .grants("hosts", [host]);
  }
}

function setsUpTls(annotation: Node): bool {
  if (annotation.key.endsWith("/ssl-passthrough")) return annotation.is("true");
  return TLS_ANNOTATIONS.includes(annotation.key) && !annotation.isEmpty();
}

/** A certificate's star stands for exactly one label. */
function wildcardFor(host: string): string {
  const dot = host.indexOf(".");
  return dot < 0 ? host : `*${host.substring(dot)}`;
}
