/**
 * Finds Ingresses that send requests to a port which their Service does not have.
 *
 * Kubernetes accepts the Ingress, and its controller answers those requests with an error.
 * ingress-nginx also takes a `targetPort`, so for the class `nginx` that is only a warning.
 *
 * @severity error
 * @kinds networking.k8s.io/Ingress extensions/v1beta1/Ingress
 * @reads Service
 * @alias chant:WK8305 kube-linter:dangling-ingress kube-score:ingress-targets-service
 * @mend Give the `port` or `name` of one of the Service's ports, not the port of the container.
 * @exempt When a patch that wardpack does not see adds the port to the Service.
 */
import { backendsOf, classOf } from "../../rule-helpers/ingress";
import { isLiteral } from "../../rule-helpers/references";
import { anyMayHavePort } from "../../rule-helpers/services";
import { quote, Report, Resource, Severity } from "../../sdk";

export function check(ingress: Resource, report: Report): void {
  const backends = backendsOf(ingress);
  for (let i = 0; i < backends.length; i++) {
    const port = backends[i].port;
    if (port.isString() ? port.key == "number" || !isLiteral(port.text) : !port.isInteger()) continue;
    const name = backends[i].name.text;
    const matches = report.others.named("Service", ingress.namespace, name);
    const services = matches.few();
    if (services.length == 0 || !matches.isExhaustive()) continue;
    if (anyMayHavePort(services, port.isString() ? "name" : "port", port)) continue;

    const finding = report.add(port, `the Service ${quote(name)} has no port ${port.shown}`);
    if (!anyMayHavePort(services, "targetPort", port)) {
      finding.help("give the port or name of one of the Service's ports");
      continue;
    }
    finding.help("give the Service's own port, not its targetPort");
    if (classOf(ingress).includes("nginx")) finding.atMost(Severity.Warning);
  }
}
