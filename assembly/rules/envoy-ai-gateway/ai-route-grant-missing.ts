/**
 * Finds AIGatewayRoutes that use a backend of another namespace without a ReferenceGrant.
 *
 * The controller does not accept the route until the backend's namespace grants it access. That holds for
 * an AIServiceBackend and for an InferencePool. It does not compare the `name` in a grant's `to`, so
 * neither does the rule.
 *
 * @severity error if complete
 * @kinds aigateway.envoyproxy.io/AIGatewayRoute
 * @reads gateway.networking.k8s.io/ReferenceGrant
 * @checked-against Envoy AI Gateway v1.1.0, at commit c217da8
 * @mend In the backend's namespace, add a ReferenceGrant `from` the group `aigateway.envoyproxy.io`, the
 * kind `AIGatewayRoute` and the route's namespace, `to` the backend's group and kind.
 * @exempt When the backend's owners keep the grant, declare it under `elsewhere`.
 */
import { holdsVariable, Node, Others, quote, Report, Resource, select } from "../../sdk";

const GROUP = "aigateway.envoyproxy.io";
const ANY = "*";

export function check(route: Resource, report: Report): void {
  if (route.namespace == "" || holdsVariable(route.namespace)) return;
  const references = select(route.spec, "rules[].backendRefs[]");
  for (let i = 0; i < references.length; i++) {
    const namespace = references[i].get("namespace");
    if (namespace.text == "" || namespace.is(route.namespace) || holdsVariable(namespace.text)) continue;
    const kind = references[i].has("kind") ? references[i].get("kind").text : "AIServiceBackend";
    if (!lacksGrant(namespace.text, `${route.namespace} ${kind}`, report.others)) continue;
    if (!lacksGrant(namespace.text, `${ANY} ${kind}`, report.others)) continue;

    report
      .add(
        namespace,
        `no ReferenceGrant was found in ${namespace.shown} that lets routes of ${quote(route.namespace)} use its ${kind}s`,
      )
      .help(`add one there, from AIGatewayRoute in ${quote(route.namespace)} to ${kind}`);
  }
}

function lacksGrant(namespace: string, key: string, others: Others): bool {
  return others.withKey("gateway.networking.k8s.io/ReferenceGrant", namespace, grantedKeys, key).isAbsent();
}

/** The key is `namespace Kind`, for each namespace whose routes may use the kind. */
function grantedKeys(grant: Resource): string[] {
  const targets = grant.spec.get("to").items();
  const allowsBackends = targets.some((to) => isKind(to, GROUP, "AIServiceBackend"));
  const allowsPools = targets.some((to) => isKind(to, "inference.networking.k8s.io", "InferencePool"));
  const origins = grant.spec.get("from").items();
  const keys: string[] = [];
  for (let i = 0; i < origins.length; i++) {
    if (!isKind(origins[i], GROUP, "AIGatewayRoute")) continue;
    const written = origins[i].get("namespace").text;
    const namespace = holdsVariable(written) ? ANY : written;
    if (allowsBackends) keys.push(`${namespace} AIServiceBackend`);
    if (allowsPools) keys.push(`${namespace} InferencePool`);
  }
  return keys;
}

function isKind(entry: Node, group: string, kind: string): bool {
  return entry.get("group").is(group) && entry.get("kind").is(kind);
}
