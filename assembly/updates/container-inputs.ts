/** This file lists what decides, besides its image and command, what a container does with its access to the node. */
import { Node } from "../document/node";
import { select } from "../document/path";
import { canonical, Grant } from "../findings/grant";
import { Container } from "../kubernetes/container";
import { mountedPath, pathAndBelow } from "../kubernetes/host-path";
import { Claim } from "./allowance";

const INPUTS =
  "env[] envFrom[] volumeDevices[] workingDir lifecycle.postStart lifecycle.preStop livenessProbe.exec readinessProbe.exec startupProbe.exec";

export function inputsOf(container: Container): Claim[] {
  const claims: Claim[] = [];
  const paths = INPUTS.split(" ");
  for (let i = 0; i < paths.length; i++) {
    const inputs = select(container.node, paths[i]);
    for (let j = 0; j < inputs.length; j++) {
      const device = inputs[j].has("devicePath") ? canonical(volumeOf(inputs[j], container)) : "";
      claims.push(new Claim(paths[i] + canonical(inputs[j]) + device, []));
    }
  }
  const mounts = container.get("volumeMounts").items();
  for (let i = 0; i < mounts.length; i++) claims.push(mountClaim(mounts[i], volumeOf(mounts[i], container)));
  const spec = container.pod.spec;
  const runtime = spec.get("runtimeClassName").text;
  // A sandbox, a user namespace and a user other than root each keep the access in bounds.
  const reach = [runtime == "" ? "runtime *" : `runtime ${runtime}`];
  if (!spec.get("hostUsers").isFalse()) reach.push("hostUsers");
  if (container.effective("runAsUser").integerOr(0) == 0 && !container.effective("runAsNonRoot").isTrue())
    reach.push("root");
  if (spec.get("shareProcessNamespace").isTrue()) reach.push("shareProcessNamespace");
  claims.push(new Claim("reach", [new Grant("reach", reach)]));
  return claims;
}

/** A StatefulSet's claim template is no volume of its pod, so there the name has to do. */
function volumeOf(mount: Node, container: Container): Node {
  const name = mount.get("name");
  const volume = container.pod.volumeNamed(name.text);
  return volume !== null ? volume : name;
}

function mountClaim(mount: Node, volume: Node): Claim {
  const mountPath = mount.get("mountPath").text;
  const propagation = mount.get("mountPropagation");
  const access = ["read"];
  if (!mount.get("readOnly").isTrue()) access.push("write");
  if (!mount.get("recursiveReadOnly").is("Enabled")) access.push("write below");
  if (propagation.is("Bidirectional")) access.push("mount");
  if (!propagation.isEmpty() && !propagation.is("None")) access.push("see mounts");
  // The size of an emptyDir has no say in what it holds.
  const source = canonical(volume.has("emptyDir") ? volume.get("name") : volume);
  return new Claim(volume.get("hostPath").isMap() ? "hostPath" : source + mountPath, [
    new Grant("path", [mountedPath(mount, volume)]),
    // A narrower host path is commonly mounted that much deeper.
    new Grant("mountPath", [pathAndBelow(mountPath)]),
    new Grant("access", access),
  ]);
}
