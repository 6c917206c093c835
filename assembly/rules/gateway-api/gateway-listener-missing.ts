/**
 * Finds routes whose `sectionName` or `port` fits no listener of their Gateway.
 *
 * The controller sets the reason `NoMatchingParent`, and the route gets no traffic from that Gateway.
 * Where both fields are set, one listener must have both.
 *
 * @severity error
 * @kinds gateway.networking.k8s.io/HTTPRoute gateway.networking.k8s.io/GRPCRoute
 * gateway.networking.k8s.io/TLSRoute gateway.networking.k8s.io/TCPRoute gateway.networking.k8s.io/UDPRoute
 * @reads gateway.networking.k8s.io/Gateway gateway.networking.k8s.io/ListenerSet
 * @checked-against Gateway API v1.6.1
 * @mend Give the `name` or `port` of one of the Gateway's listeners, or neither, to attach to all.
 * @exempt When a controller adds listeners to the Gateway.
 */
import { chosenBy, labelOf, listenersOf } from "../../rule-helpers/gateway-listeners";
import { GatewayReference, nearest, quote, Report, Resource } from "../../sdk";

export function check(route: Resource, report: Report): void {
  const parents = GatewayReference.parentsOf(route);
  for (let i = 0; i < parents.length; i++) {
    const listeners = listenersOf(parents[i], report.others);
    if (listeners.length == 0 || chosenBy(parents[i], listeners).length > 0) continue;

    const section = parents[i].node.get("sectionName");
    const port = parents[i].node.get("port");
    const names = listeners.map<string>((listener) => listener.node.get("name").text);
    const lack = `${labelOf(parents[i])} has no listener${section.isEmpty() ? "" : ` ${section.shown}`}`;
    if (section.isEmpty() || (port.exists() && names.includes(section.text))) {
      report.add(port, `${lack} on port ${port.shown}`).help("give the port of the listener, not that of the backend");
      continue;
    }
    const near = nearest(section.text, names);
    report.add(section, lack).help(near != "" ? `write ${quote(near)}` : "give the name of one of its listeners");
  }
}
