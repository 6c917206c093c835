/**
 * Finds request costs of type `CEL` that have no expression.
 *
 * The schema allows it, and the controller then fails to build the configuration of the whole Gateway.
 *
 * @severity error
 * @kinds aigateway.envoyproxy.io/AIGatewayRoute aigateway.envoyproxy.io/v1beta1/GatewayConfig
 * @checked-against Envoy AI Gateway v1.1.0, at commit c217da8
 * @mend Add `cel`, such as `input_tokens + output_tokens`, or choose a type that needs none, such as
 * `TotalToken`.
 * @exempt For a base whose overlay adds the expression.
 */
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const field = resource.kind == "GatewayConfig" ? "globalLLMRequestCosts" : "llmRequestCosts";
  const costs = resource.spec.get(field).items();
  for (let i = 0; i < costs.length; i++) {
    const expression = costs[i].get("cel");
    if (!costs[i].get("type").is("CEL") || !expression.isEmpty()) continue;
    report
      .add(expression, `${field}[${i}] has type: CEL but no expression`)
      .help("write the expression in cel, or choose another type");
  }
}
