/** The server drops a field whose feature gate is off, so a stored pod spec may lack what its manifest has. */
import { containersOf, Value } from "./value";

/** This leaves out the fields whose gates are off by default in that version, since a cluster may have them on. */
export function ignoreGated(spec: Value, minor: i32): void {
  if (minor < 35) spec.ignore("hostnameOverride");
  if (minor < 34) spec.ignore("resources resourceClaims");
  if (minor < 33) {
    spec.ignore("hostUsers");
    spec.child("securityContext").ignore("supplementalGroupsPolicy seLinuxChangePolicy");
  }
  const volumes = spec.child("volumes").items;
  let losesVolumes = false;
  for (let i = 0; i < volumes.length; i++) {
    if (minor < 35 && volumes[i].child("image").isSet) losesVolumes = true;
    const sources = volumes[i].at("projected.sources").items;
    for (let j = 0; j < sources.length; j++) sources[j].ignore("clusterTrustBundle podCertificate");
  }
  if (losesVolumes) spec.ignore("volumes");
  const containers = containersOf(spec);
  for (let i = 0; i < containers.length; i++) {
    const container = containers[i];
    const policy = container.child("restartPolicy");
    const isSidecar = container.name == "initContainers" && policy.is("Always") && minor >= 29;
    if (minor < 35 && policy.isSet && !isSidecar) container.ignore("restartPolicy");
    if (minor < 35) container.ignore("restartPolicyRules");
    if (minor < 34) container.child("resources").ignore("claims");
    if (minor < 33) container.ignore("resizePolicy").child("securityContext").ignore("procMount");
    if (container.at("lifecycle.stopSignal").isSet) container.ignore("lifecycle");
    if (losesVolumes) container.ignore("volumeMounts");
  }
}
