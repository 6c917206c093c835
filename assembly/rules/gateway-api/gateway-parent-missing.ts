/**
 * Finds routes and ListenerSets whose Gateway does not exist where they look for it.
 *
 * No controller looks at such a route, so it gets neither traffic nor a status. A reference without
 * `namespace` means the route's own. A name with a variable in it may be any name. An input without
 * any Gateway is judged only if it is complete.
 *
 * @severity error if complete
 * @kinds gateway.networking.k8s.io/HTTPRoute gateway.networking.k8s.io/GRPCRoute
 * gateway.networking.k8s.io/TLSRoute gateway.networking.k8s.io/TCPRoute gateway.networking.k8s.io/UDPRoute
 * gateway.networking.k8s.io/ListenerSet
 * @reads gateway.networking.k8s.io/Gateway gateway.networking.k8s.io/ListenerSet any
 * @checked-against Gateway API v1.6.1
 * @mend Give the reference the Gateway's `namespace`, or correct its name.
 * @exempt When another team keeps the Gateways, declare them under `elsewhere`.
 */
import { isKeptApart, isMissing, reportMissing } from "../../rule-helpers/named-objects";
import { GatewayReference, Report, Resource } from "../../sdk";

export function check(child: Resource, report: Report): void {
  const parents = GatewayReference.parentsOf(child);
  for (let i = 0; i < parents.length; i++) {
    const parent = parents[i];
    if (!isMissing(parent.qualifiedKind, parent.namespace, parent.name, report.others)) continue;
    if (isKeptApart("gateway.networking.k8s.io/Gateway", report)) return;
    reportMissing(
      parent.node.get("name"),
      `the ${child.kind} attaches to`,
      parent.qualifiedKind,
      parent.namespace,
      report,
    ).help(`give the ${parent.kind}'s name and namespace, or declare it under "elsewhere"`);
  }
}
