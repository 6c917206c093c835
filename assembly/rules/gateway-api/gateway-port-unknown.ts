/**
 * Finds routes that send requests to a port which their Service does not have.
 *
 * The controller cannot resolve the backend, and answers those requests with an error.
 *
 * @severity error
 * @kinds gateway.networking.k8s.io/HTTPRoute gateway.networking.k8s.io/GRPCRoute
 * gateway.networking.k8s.io/TLSRoute gateway.networking.k8s.io/TCPRoute gateway.networking.k8s.io/UDPRoute
 * @reads Service
 * @checked-against Gateway API v1.6.1
 * @mend Give the `port` of one of the Service's ports, not the port of the container.
 * @exempt When a patch that wardpack does not see adds the port to the Service.
 */
import { variantsOf } from "../../rule-helpers/named-objects";
import { anyMayHavePort } from "../../rule-helpers/services";
import { GatewayReference, quote, Report, Resource } from "../../sdk";

export function check(route: Resource, report: Report): void {
  const backends = GatewayReference.backendsOf(route);
  for (let i = 0; i < backends.length; i++) {
    const backend = backends[i];
    const port = backend.node.get("port");
    if (backend.qualifiedKind != "Service" || !port.isInteger()) continue;
    const services = variantsOf("Service", backend.namespace, backend.name, report.others);
    if (services.length == 0 || anyMayHavePort(services, "port", port)) continue;

    const isTarget = anyMayHavePort(services, "targetPort", port);
    report
      .add(port, `the Service ${quote(backend.name)} has no port ${port.shown}`)
      .help(isTarget ? "give the Service's own port, not its targetPort" : "give one of the Service's ports");
  }
}
