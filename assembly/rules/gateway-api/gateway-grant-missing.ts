/**
 * Finds backends and certificates in another namespace that no ReferenceGrant there allows.
 *
 * The controller sets the reason `RefNotPermitted`. It answers the backend's requests with an error, and
 * a listener without its certificate serves nothing. A Gateway's grant does not cover its ListenerSets.
 * A route whose parents are all Services belongs to a mesh, and needs no grant.
 *
 * @severity error if complete
 * @kinds gateway.networking.k8s.io/HTTPRoute gateway.networking.k8s.io/GRPCRoute
 * gateway.networking.k8s.io/TLSRoute gateway.networking.k8s.io/TCPRoute gateway.networking.k8s.io/UDPRoute
 * gateway.networking.k8s.io/Gateway gateway.networking.k8s.io/ListenerSet
 * @reads gateway.networking.k8s.io/ReferenceGrant any
 * @checked-against Gateway API v1.6.1
 * @mend In the target's namespace, add a ReferenceGrant `from` the referrer's group, kind and namespace,
 * `to` the target's group and kind.
 * @exempt When the target's owners keep the grant, declare it under `elsewhere`.
 */
import { hasVariable } from "../../kubernetes/substitution";
import { mayAgree } from "../../rule-helpers/gateway-listeners";
import { ANY_NAMESPACE, GatewayReference, Node, Others, quote, Report, Resource, spell } from "../../sdk";

const GRANT = "gateway.networking.k8s.io/ReferenceGrant";
const OPEN = "*";

export function check(referrer: Resource, report: Report): void {
  const own = referrer.namespace;
  const parents = referrer.spec.get("parentRefs").items();
  const isInMesh = parents.length > 0 && parents.every((parent) => parent.get("kind").text.startsWith("Service"));
  if (own == "" || hasVariable(own) || isInMesh) return;
  const targets = GatewayReference.backendsOf(referrer).concat(GatewayReference.certificatesOf(referrer));
  for (let i = 0; i < targets.length; i++) {
    const target = targets[i];
    if (target.namespace == own || !lacksGrant(referrer, target, report.others)) continue;
    const users = `${referrer.kind}s of ${quote(own)}`;
    report
      .add(
        target.node.get("namespace"),
        `no ReferenceGrant was found in ${quote(target.namespace)} that lets ${users} use the ${spell(target.kind)} ${quote(target.name)}`,
      )
      .help(`add one there, from ${users} to ${spell(target.kind)}s`);
  }
}

function lacksGrant(referrer: Resource, target: GatewayReference, others: Others): bool {
  const origins = [`${referrer.qualifiedKind} ${referrer.namespace}`, OPEN];
  for (let i = 0; i < origins.length; i++) {
    const matches = others.withKey(GRANT, target.namespace, originsOf, origins[i]);
    const grants = matches.few();
    for (let j = 0; j < grants.length; j++) {
      if (opens(grants[j], target)) return false;
    }
    if (!matches.isExhaustive()) return false;
  }
  return !others.withKey("any", ANY_NAMESPACE, keyIfNamespaceIsOpen, OPEN).isFoundInAnySet();
}

function originsOf(grant: Resource): string[] {
  return grant.spec
    .get("from")
    .items()
    .map<string>((from) => `${from.get("group").text}/${from.get("kind").text} ${from.get("namespace").text}`)
    .map<string>((origin) => (hasVariable(origin) ? OPEN : origin));
}

function keyIfNamespaceIsOpen(resource: Resource): string[] {
  return resource.kind == "ReferenceGrant" && hasVariable(resource.namespace) ? [OPEN] : [];
}

function opens(grant: Resource, target: GatewayReference): bool {
  for (let to = grant.spec.get("to").firstChild; to !== null; to = to!.next) {
    const isKind = mayBe(to.get("group"), target.group) && mayBe(to.get("kind"), target.kind);
    if (isKind && mayAgree(to.get("name"), target.node.get("name"))) return true;
  }
  return false;
}

function mayBe(field: Node, text: string): bool {
  return field.text == text || hasVariable(field.text);
}
