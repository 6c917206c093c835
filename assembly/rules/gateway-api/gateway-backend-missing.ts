/**
 * Finds routes that send requests to a Service which does not exist.
 *
 * The controller sets the reason `BackendNotFound`, and answers those requests with an error. A Service
 * that is named after a custom resource of the input is taken to be made by its operator. Beside any
 * other custom resource that may make Services, the finding is only informative.
 *
 * @severity warning
 * @kinds gateway.networking.k8s.io/HTTPRoute gateway.networking.k8s.io/GRPCRoute
 * gateway.networking.k8s.io/TLSRoute gateway.networking.k8s.io/TCPRoute gateway.networking.k8s.io/UDPRoute
 * @reads Service any
 * @checked-against Gateway API v1.6.1
 * @alias kubescape:C-0302
 * @mend Correct the name, or add the Service. One in another namespace needs `namespace` and a
 * ReferenceGrant.
 * @exempt When a chart or an operator makes the Service, declare it under `elsewhere`.
 */
import { isMissing, reportMissing } from "../../rule-helpers/named-objects";
import { isNamedAfterOperator, mayBeMadeBackend } from "../../rule-helpers/operator-made-objects";
import { GatewayReference, Report, Resource, Severity } from "../../sdk";

export function check(route: Resource, report: Report): void {
  const others = report.others;
  const backends = GatewayReference.backendsOf(route);
  for (let i = 0; i < backends.length; i++) {
    const backend = backends[i];
    if (backend.qualifiedKind != "Service" || backend.name == "kubernetes") continue;
    if (!isMissing("Service", backend.namespace, backend.name, others)) continue;
    if (isNamedAfterOperator(backend.namespace, backend.name, others)) continue;

    const claim = `the ${route.kind} sends requests to`;
    const finding = reportMissing(backend.node.get("name"), claim, "Service", backend.namespace, report);
    if (mayBeMadeBackend(route, backend.namespace, backend.name, others)) finding.atMost(Severity.Info);
  }
}
