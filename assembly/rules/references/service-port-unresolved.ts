/**
 * Finds Services whose named `targetPort` no selected pod declares.
 *
 * Kubernetes accepts the Service, and leaves the port without endpoints, so connections to it are
 * refused while the pods look healthy.
 *
 * @severity warning
 * @kinds Service
 * @reads workloads
 * @mend Give a container port that name, or set `targetPort` to the port's number.
 * @exempt When a webhook injects the container that has the port.
 */
import { isLiteral } from "../../rule-helpers/references";
import { podSelectorOf } from "../../rule-helpers/services";
import { quote, Report, Resource } from "../../sdk";

export function check(service: Resource, report: Report): void {
  const selector = podSelectorOf(service);
  if (selector === null) return;

  const ports = service.spec.get("ports").items();
  for (let i = 0; i < ports.length; i++) {
    const target = ports[i].get("targetPort");
    if (!isLiteral(target.text) || !report.others.lacksPort(service.namespace, selector, target.text)) continue;
    report
      .add(target, `no pod that the Service selects has a port named ${quote(target.text)}`)
      .help("name a container port so, or give the port's number");
  }
}
