/**
 * Finds Certificates whose issuer does not exist where they look for it.
 *
 * The Certificate waits for ever, and its Secret is never made. A reference without `kind` means an Issuer
 * in the Certificate's own namespace. The annotations of Ingresses and Gateways count too. External issuers
 * are not followed, and an input without any issuer is judged only if it is complete.
 *
 * @severity error if complete
 * @kinds cert-manager.io/Certificate networking.k8s.io/Ingress gateway.networking.k8s.io/Gateway
 * @reads cert-manager.io/Issuer cert-manager.io/ClusterIssuer any
 * @checked-against cert-manager v1.21.1
 * @mend Correct the name, or set `kind: ClusterIssuer`. An Issuer serves only its own namespace.
 * @exempt When the cluster's administrators keep the issuers, declare them under `elsewhere`.
 */
import { isKeptApart, isMissing, reportMissing } from "../../rule-helpers/named-objects";
import { ANY_NAMESPACE, isOneOf, Node, Report, Resource } from "../../sdk";

const GROUP = "cert-manager.io";

export function check(resource: Resource, report: Report): void {
  if (resource.group != GROUP) {
    checkAnnotations(resource, report);
    return;
  }
  const reference = resource.spec.get("issuerRef");
  const name = reference.get("name");
  const kind = kindOf(reference.get("group"), reference.get("kind"));
  if (!lacksIssuer(kind, resource, name, report)) return;

  const namespace = kind == "Issuer" ? resource.namespace : ANY_NAMESPACE;
  const finding = reportMissing(name, "the Certificate uses", `${GROUP}/${kind}`, namespace, report);
  const otherKind = kind == "Issuer" ? "ClusterIssuer" : "Issuer";
  const place = kind == "Issuer" ? ANY_NAMESPACE : resource.namespace;
  if (report.others.named(`${GROUP}/${otherKind}`, place, name.text).isFoundInAnySet())
    finding.help(`set kind: ${otherKind}, since there is one of that name`);
}

/** An annotation may hold a secret, so the message does not quote it. */
function checkAnnotations(resource: Resource, report: Report): void {
  const annotations = resource.annotations;
  const name = annotations.get("cert-manager.io/cluster-issuer").or(annotations.get("cert-manager.io/issuer"));
  if (!name.exists()) return;
  const kind =
    name.key == "cert-manager.io/issuer"
      ? kindOf(annotations.get("cert-manager.io/issuer-group"), annotations.get("cert-manager.io/issuer-kind"))
      : "ClusterIssuer";
  if (!lacksIssuer(kind, resource, name, report)) return;
  report
    .add(name, `the ${kind} that the annotation ${name.key} names was not found`)
    .help(`add the ${kind}, correct the name, or declare it under "elsewhere"`);
}

/** This gives "" for an external issuer. */
function kindOf(group: Node, kind: Node): string {
  if (!group.isEmpty() && !group.is(GROUP)) return "";
  return kind.isEmpty() ? "Issuer" : kind.text;
}

function lacksIssuer(kind: string, user: Resource, name: Node, report: Report): bool {
  const namespace = kind == "Issuer" ? user.namespace : ANY_NAMESPACE;
  if (!isOneOf(kind, "Issuer ClusterIssuer") || !isMissing(`${GROUP}/${kind}`, namespace, name.text, report.others))
    return false;
  return !isKeptApart(`${GROUP}/Issuer ${GROUP}/ClusterIssuer`, report);
}
