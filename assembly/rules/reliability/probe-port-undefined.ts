/**
 * Finds probes that name a port which their container does not declare.
 *
 * The kubelet looks the name up in that container alone, so it cannot run the probe: the container is
 * never found ready, or never restarted. A port given by number need not be declared.
 *
 * @severity error
 * @alias kube-linter:liveness-port kube-linter:readiness-port kube-linter:startup-port
 * @yields-to port-invalid
 * @mend Use the name of one of the container's `ports`, or the port's number.
 * @exempt When an operator or a webhook adds the port to the container.
 */

import { isInKnownKind, isKnative } from "../../operators/pod-templates";
import { takesProbes } from "../../rule-helpers/probes";
import { Container, consistsOf, isRayGroup, Node, naturalNumber, Report, Severity } from "../../sdk";
import { isAlphanumericOrHyphen } from "../../text/ascii";

export function check(container: Container, report: Report): void {
  if (!takesProbes(container) || container.pod.isPartial) return;
  checkProbe(container, "livenessProbe", report);
  checkProbe(container, "readinessProbe", report);
  checkProbe(container, "startupProbe", report);
}

function checkProbe(container: Container, key: string, report: Report): void {
  const probe = container.get(key);
  if (!probe.isMap()) return;
  const port = probe.get("httpGet", "port").or(probe.get("tcpSocket", "port"));
  const ports = container.get("ports");
  if (!isPortName(port.text) || (ports.exists() && !ports.isList())) return;
  if (ports.itemWith("name", port.text) !== null || isAddedByOperator(port, container)) return;

  report
    .add(port, `the ${key} of ${container.label} names the port ${port.shown}, which it does not declare`)
    .help("use the name of one of the container's ports, or a number")
    .atMost(isInKnownKind(container.pod) ? Severity.Error : Severity.Warning);
}

/** This refuses a placeholder, and a number in quotes, which the API server rejects. */
function isPortName(text: string): bool {
  return consistsOf(text, isAlphanumericOrHyphen) && naturalNumber(text) < 0;
}

function isAddedByOperator(port: Node, container: Container): bool {
  const pod = container.pod;
  if (isRayGroup(pod)) return port.is("metrics");
  // Kubeflow's are `notebook-port`, `pytorchjob-port` and so on.
  return isKnative(pod) || (pod.resource.group == "kubeflow.org" && port.text.endsWith("-port"));
}
