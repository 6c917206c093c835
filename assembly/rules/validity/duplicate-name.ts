/**
 * Finds containers, volumes, port names, mount paths and host ports that a pod has twice.
 *
 * The API server rejects such a pod. Init containers share their names with the others. Port names and
 * mount paths need only differ within one container, and port numbers and variables may repeat.
 *
 * @severity error
 * @kinds workloads
 * @scope unvalidated
 * @mend Rename or remove one of the two. It is often left over from copying a block.
 * @exempt When a later step, such as a patch or a mutating webhook, merges the two.
 */

import { protocolOf } from "../../rule-helpers/ports";
import { Fields } from "../../rule-helpers/validity/fields";
import { Node, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const pods = object.pods;
  pods.mustNotRepeat("containers[]|initContainers[]|ephemeralContainers[].name");
  // A StatefulSet's claim templates replace the volumes of their names, however many there are.
  if (object.volumes.nodes.length > 1) pods.mustNotRepeat("volumes[].name");
  pods.mustNotRepeat("containers[].ports[].hostPort", bindingOf);
  // Init containers run one at a time.
  pods.at("initContainers[]").mustNotRepeat("ports[].hostPort", bindingOf);
  const containers = object.containers;
  containers.mustNotRepeat("ports[].name");
  containers.mustNotRepeat("volumeMounts[].mountPath");
}

function bindingOf(port: Node): string {
  return protocolOf(port) + port.get("hostIP").text;
}
