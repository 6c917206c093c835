/**
 * Finds BackendSecurityPolicies that target an AIServiceBackend which another one targets too.
 *
 * A backend takes one policy. With two, the controller marks the backend as not accepted. Files that
 * define the backend itself more than once are taken for alternatives, and pass.
 *
 * @severity error
 * @kinds aigateway.envoyproxy.io/BackendSecurityPolicy
 * @reads aigateway.envoyproxy.io/BackendSecurityPolicy aigateway.envoyproxy.io/AIServiceBackend
 * @checked-against Envoy AI Gateway v1.1.0, at commit c217da8
 * @mend Remove the backend from the `targetRefs` of one policy. For two sets of credentials, make two
 * backends.
 * @exempt When the two policies are never applied to the same cluster.
 */
import { Node, Others, quote, Report, Resource } from "../../sdk";

export function check(policy: Resource, report: Report): void {
  const targets = backendNames(policy);
  for (let i = 0; i < targets.length; i++) {
    const rival = rivalFor(policy, targets[i].text, report.others);
    if (rival === null || hasVariants(policy.namespace, targets[i].text, report.others)) continue;
    report
      .add(targets[i], `the AIServiceBackend ${targets[i].shown} is also the target of the policy ${quote(rival.name)}`)
      .help("remove it from the targetRefs of one of them");
  }
}

function backendNames(policy: Resource): Node[] {
  return policy.spec
    .get("targetRefs")
    .items()
    .filter((target) => target.get("kind").is("AIServiceBackend") && target.get("name").text != "")
    .map<Node>((target) => target.get("name"));
}

/** The key holds the namespace as written, since a policy without one need not be applied beside any other. */
function targetKeys(policy: Resource): string[] {
  const names = backendNames(policy);
  const keys: string[] = [];
  for (let i = 0; i < names.length; i++) keys.push(`${policy.namespace}/${names[i].text}`);
  return keys;
}

function rivalFor(policy: Resource, backend: string, others: Others): Resource | null {
  const kind = "aigateway.envoyproxy.io/BackendSecurityPolicy";
  const policies = others.withKey(kind, policy.namespace, targetKeys, `${policy.namespace}/${backend}`).few();
  for (let i = 0; i < policies.length; i++) {
    if (!policies[i].isSameAs(policy)) return policies[i];
  }
  return null;
}

function hasVariants(namespace: string, backend: string, others: Others): bool {
  const backends = others.named("aigateway.envoyproxy.io/AIServiceBackend", namespace, backend);
  return backends.next() !== null && backends.next() !== null;
}
