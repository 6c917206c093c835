/**
 * Finds ListenerSets that their Gateway does not allow.
 *
 * A Gateway takes no ListenerSet unless `allowedListeners` says so. The controller sets the reason
 * `NotAllowed`, and opens none of the listeners. A namespace that a selector does not match is only a
 * warning, since something else may label it.
 *
 * @severity error
 * @kinds gateway.networking.k8s.io/ListenerSet
 * @reads gateway.networking.k8s.io/Gateway Namespace
 * @checked-against Gateway API v1.6.1
 * @mend Set the Gateway's `allowedListeners.namespaces.from` to `Same`, `All` or `Selector`.
 * @exempt When the ListenerSet is put into another namespace as it is applied.
 */
import { admits, labelOf } from "../../rule-helpers/gateway-listeners";
import { variantsOf } from "../../rule-helpers/named-objects";
import { GatewayReference, Report, Resource, Severity } from "../../sdk";

export function check(listenerSet: Resource, report: Report): void {
  const parents = GatewayReference.parentsOf(listenerSet);
  if (parents.length == 0 || parents[0].kind != "Gateway") return;
  const parent = parents[0];
  const gateways = variantsOf(parent.qualifiedKind, parent.namespace, parent.name, report.others);
  if (gateways.length == 0) return;
  for (let i = 0; i < gateways.length; i++) {
    const namespaces = gateways[i].spec.get("allowedListeners", "namespaces");
    if (admits(namespaces, "None", gateways[i].namespace, listenerSet.namespace, report.others)) return;
  }

  const finding = report
    .add(parent.node, `${labelOf(parent)} takes no ListenerSets of this namespace`)
    .help("allow the namespace in the Gateway's allowedListeners");
  if (gateways.some((gateway) => gateway.spec.get("allowedListeners", "namespaces", "from").is("Selector")))
    finding.atMost(Severity.Warning);
}
