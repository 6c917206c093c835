/**
 * Finds port numbers outside 1 to 65535, and port names that are not allowed.
 *
 * A container's port name has at most 15 characters, at least one of them a letter. A number in quotes
 * is read as a name, so `targetPort: "80"` is rejected. On the host's network a `hostPort` must equal
 * its `containerPort`.
 *
 * @severity error
 * @kinds any
 * @scope unvalidated
 * @alias kube-linter:invalid-target-ports kube-score:container-ports-check
 * @mend Take the quotes off a number. Shorten a name, in the container and wherever a probe or Service
 * refers to it.
 * @exempt When a later step, such as a patch or a mutating webhook, fills the port in.
 */

import { handlersOf, ingressBackends, ingressSpec, networkPolicyRules } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { Node, Report, Resource } from "../../sdk";

const HIGHEST_PORT = 65535;

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const containers = object.containers;
  const ports = containers.at("ports[]");
  const servicePorts = object.inKind("Service").at("spec.ports[]");
  const handlerPorts = handlersOf(containers).at("httpGet|tcpSocket|grpc.port");
  const policyPorts = networkPolicyRules(object).at("ports[].port|endPort");
  const backends = ingressBackends(ingressSpec(object)).at("service.port");

  // Knative fills in a port of 0, as the API server does for the fields below.
  ports
    .at("containerPort")
    .and(handlerPorts)
    .mustBeWithin(resource.group == "serving.knative.dev" ? 0 : 1, HIGHEST_PORT);
  servicePorts
    .at("port")
    .and(policyPorts)
    .and(object.inKind("Endpoints").at("subsets[].ports[].port"))
    .and(object.inKind("APIService").at("spec.service.port"))
    .mustBeWithin(1, HIGHEST_PORT);
  ports.at("hostPort").and(servicePorts.at("targetPort")).and(backends.at("number")).mustBeWithin(0, HIGHEST_PORT);
  // The server refuses it only as it allocates the port, so a dry run passes, and so does an ExternalName.
  const nodePorts = servicePorts
    .at("nodePort")
    .and(object.inKind("Service").at("spec.healthCheckNodePort"))
    .filter((port) => port.isInteger() && port.number != 0 && !isPort(port)).nodes;
  for (let i = 0; i < nodePorts.length && !resource.spec.get("type").is("ExternalName"); i++) {
    object.fault(nodePorts[i], "is no port", "remove it to get a free one");
  }

  ports
    .and(backends)
    .at("name")
    .and(servicePorts.at("targetPort"))
    .and(handlerPorts)
    .and(policyPorts)
    .mustBe(Syntax.PortName);
  networkPolicyRules(object)
    .at("ports[].endPort")
    .filter((end) => !(end.parent!.get("port").number <= end.number) && end.number >= 1)
    .needs("a numeric port that is no higher");
  object.pods
    .where("hostNetwork", "true")
    .at("containers[].ports[].hostPort")
    .filter(differsFromContainerPort)
    .reject("differs from containerPort under hostNetwork", "remove hostPort, or make them equal");
}

function differsFromContainerPort(hostPort: Node): bool {
  const own = hostPort.parent!.get("containerPort");
  return isPort(hostPort) && isPort(own) && hostPort.number != own.number;
}

function isPort(port: Node): bool {
  return port.number >= 1 && port.number <= HIGHEST_PORT;
}
