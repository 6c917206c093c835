/**
 * Finds AIGatewayRoutes that send requests to an AIServiceBackend which does not exist.
 *
 * One missing backend keeps the controller from accepting the whole route, with its other rules. A
 * reference without `namespace` means the route's own.
 *
 * @severity error if complete
 * @kinds aigateway.envoyproxy.io/AIGatewayRoute
 * @reads aigateway.envoyproxy.io/AIServiceBackend
 * @checked-against Envoy AI Gateway v1.1.0, at commit c217da8
 * @mend Add the AIServiceBackend, or correct the reference. For an InferencePool, give `group` and `kind`.
 * @exempt When another team keeps the backends, declare them under `elsewhere`.
 */
import { holdsVariable, quote, Report, Resource, select } from "../../sdk";

export function check(route: Resource, report: Report): void {
  const references = select(route.spec, "rules[].backendRefs[]");
  for (let i = 0; i < references.length; i++) {
    const name = references[i].get("name");
    const written = references[i].get("namespace");
    const namespace = written.isEmpty() ? route.namespace : written.text;
    if (references[i].has("kind") || name.text == "" || holdsVariable(name.text + namespace)) continue;
    if (!report.others.named("aigateway.envoyproxy.io/AIServiceBackend", namespace, name.text).isAbsent()) continue;

    const place = namespace != "" ? ` in the namespace ${quote(namespace)}` : "";
    report
      .add(name, `the route uses the AIServiceBackend ${name.shown}, which was not found${place}`)
      .help('add the AIServiceBackend, correct the reference, or declare it under "elsewhere"');
  }
}
