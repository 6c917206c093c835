/**
 * Finds monitors with a port that none of their Services or pods has.
 *
 * Prometheus then has no target for that endpoint, and so none to report as down. `port` is the name of a
 * port, never its number: of the Service in a ServiceMonitor, and of a container in a PodMonitor. The
 * ports of Istio's and Linkerd's sidecars are assumed.
 *
 * @severity warning
 * @kinds monitoring.coreos.com/ServiceMonitor monitoring.coreos.com/PodMonitor
 * @reads Service workloads any
 * @checked-against Prometheus Operator v0.93.0
 * @mend Give the port's name, and name the port if it has none.
 * @exempt When a webhook injects the container that has the port, or an operator makes a Service with it.
 */
import { mayGainPorts } from "../../others/search";
import { namespacesWatchedBy } from "../../rule-helpers/monitors";
import { selectsByOperator } from "../../rule-helpers/operator-made-objects";
import { isLiteral, isSpecific } from "../../rule-helpers/references";
import { anyMayHavePort, podSelectorOf } from "../../rule-helpers/services";
import { isOneOf, Node, Others, Pod, Report, Resource, Selector, select } from "../../sdk";

const INJECTED_PORTS = "http-envoy-prom linkerd-admin 15020 15090 4191";
/** More pods than this are not searched, so that time grows in step with the input. */
const MOST_PODS = 32;

const enum Outcome {
  NothingSelected,
  Lacking,
  MayHave,
}

export function check(monitor: Resource, report: Report): void {
  const selector = Selector.of(monitor.spec.get("selector"));
  if (!isSpecific(selector)) return;
  const isForPods = monitor.kind == "PodMonitor";
  const namespaces = namespacesWatchedBy(monitor);
  const endpoints = select(monitor.spec, isForPods ? "podMetricsEndpoints[]" : "endpoints[]");
  for (let i = 0; i < endpoints.length; i++) {
    const port = isForPods ? endpoints[i].get("port").or(endpoints[i].get("portNumber")) : endpoints[i].get("port");
    // The operator uses the name as a regular expression.
    if (!isLiteral(port.scalar) || port.scalar.includes(".") || isOneOf(port.scalar, INJECTED_PORTS)) continue;
    let outcome = Outcome.NothingSelected;
    for (let j = 0; j < namespaces.length && outcome != Outcome.MayHave; j++) {
      const namespace = namespaces[j];
      if (namespace != "" && !isLiteral(namespace)) return;
      const found = isForPods
        ? inPods(namespace, selector, port, report.others)
        : inServices(namespace, selector, port, report.others);
      outcome = max(outcome, found);
      if (found != Outcome.MayHave && selectsByOperator(namespace, selector, report.others)) return;
    }
    if (outcome != Outcome.Lacking) continue;
    const isName = port.key == "port";
    report
      .add(
        port,
        `no ${isForPods ? "pod" : "Service"} that the ${monitor.kind} selects has a port ${isName ? "named " : ""}${port.shown}`,
      )
      .help(isName ? "give the name of a port, and not its number" : "give a containerPort that the pods declare");
  }
}

/** The ports of a Service without a selector are named by whoever writes its endpoints. */
function inServices(namespace: string, selector: Selector, port: Node, others: Others): Outcome {
  const matches = others.selectedBy("Service", namespace, selector);
  const services = matches.few();
  if (!matches.isExhaustive() || anyMayHavePort(services, "name", port)) return Outcome.MayHave;
  if (services.some((service) => podSelectorOf(service) === null)) return Outcome.MayHave;
  return services.length > 0 ? Outcome.Lacking : Outcome.NothingSelected;
}

function inPods(namespace: string, selector: Selector, port: Node, others: Others): Outcome {
  const matches = others.podsSelectedBy(namespace, selector);
  let count = 0;
  for (let pod = matches.nextPod(); pod !== null; pod = matches.nextPod()) {
    if (++count > MOST_PODS || mayDeclare(pod, port)) return Outcome.MayHave;
  }
  if (!matches.isExhaustive()) return Outcome.MayHave;
  return count > 0 ? Outcome.Lacking : Outcome.NothingSelected;
}

function mayDeclare(pod: Pod, port: Node): bool {
  const field = port.key == "port" ? "name" : "containerPort";
  const declared = select(pod.spec, `containers[]|initContainers[].ports[].${field}`);
  for (let i = 0; i < declared.length; i++) {
    if (declared[i].scalar == port.scalar || !isLiteral(declared[i].scalar)) return true;
  }
  return mayGainPorts(pod);
}
