/**
 * Finds routes whose namespace or kind no listener of their Gateway allows.
 *
 * A listener takes only the routes of its own namespace unless `allowedRoutes` says otherwise, and only
 * the kinds that fit its protocol. The controller sets the reason `NotAllowedByListeners`, and the route
 * gets no traffic from that Gateway. A namespace that a selector does not match is only a warning, since
 * something else may label it.
 *
 * @severity error
 * @kinds gateway.networking.k8s.io/HTTPRoute gateway.networking.k8s.io/GRPCRoute
 * gateway.networking.k8s.io/TLSRoute gateway.networking.k8s.io/TCPRoute gateway.networking.k8s.io/UDPRoute
 * @reads gateway.networking.k8s.io/Gateway gateway.networking.k8s.io/ListenerSet Namespace
 * @checked-against Gateway API v1.6.1
 * @mend Set the listener's `allowedRoutes.namespaces.from` to `All` or `Selector`, or choose a listener
 * whose protocol fits the route.
 * @exempt When the route is put into another namespace as it is applied.
 */
import { chosenBy, labelOf, listenersOf, takingKind, takingNamespace } from "../../rule-helpers/gateway-listeners";
import { GatewayReference, quote, Report, Resource, Severity } from "../../sdk";

export function check(route: Resource, report: Report): void {
  const parents = GatewayReference.parentsOf(route);
  for (let i = 0; i < parents.length; i++) {
    const parent = parents[i];
    const chosen = chosenBy(parent, listenersOf(parent, report.others));
    const fitting = takingKind(route, chosen);
    if (chosen.length == 0 || takingNamespace(route, fitting, report.others).length > 0) continue;

    const refusal = `${labelOf(parent)} has no listener for this reference that takes`;
    if (fitting.length == 0) {
      report
        .add(parent.node, `${refusal} ${route.kind}s`)
        .help("choose a listener whose protocol and allowedRoutes.kinds fit the route");
      continue;
    }
    const finding = report.add(parent.node, `${refusal} routes of the namespace ${quote(route.namespace)}`);
    if (fitting.some((listener) => listener.node.get("allowedRoutes", "namespaces", "from").is("Selector")))
      finding.atMost(Severity.Warning).help("label the namespace as the listener's allowedRoutes selects it");
    else finding.help("set the listener's allowedRoutes.namespaces.from to All or Selector");
  }
}
