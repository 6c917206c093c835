/**
 * Finds container and Service ports without a name.
 *
 * A name lets probes, Services and monitors refer to the port, so that its number is written once.
 * Service meshes also read the protocol from it.
 *
 * @severity off
 * @kinds workloads Service
 * @alias chant:WK8104
 * @mend Name the port after what it serves, such as `http` or `metrics`.
 * @exempt When nothing refers to the port.
 */
import { isKnative } from "../../operators/pod-templates";
import { Node, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  if (resource.is("", "Service")) checkPorts(resource.spec.get("ports"), "port", "the Service", report);

  const containers = resource.allContainers();
  for (let i = 0; i < containers.length; i++) {
    // In Knative a port's name chooses the protocol.
    if (!isKnative(containers[i].pod))
      checkPorts(containers[i].get("ports"), "containerPort", containers[i].label, report);
  }
}

function checkPorts(list: Node, numberKey: string, owner: string, report: Report): void {
  const ports = list.items();
  for (let i = 0; i < ports.length; i++) {
    const name = ports[i].get("name");
    const port = ports[i].get(numberKey);
    if (!name.isEmpty() || !port.exists()) continue;
    report.add(name, `port ${port.shown} of ${owner} has no name`).help("name it after what it serves, such as http");
  }
}
