/**
 * Finds volumes of a type that the restricted level does not allow.
 *
 * A volume such as `nfs` or `iscsi` lets the pod's author have the node mount any storage that it
 * can reach. The allowed types are `configMap`, `csi`, `downwardAPI`, `emptyDir`, `ephemeral`,
 * `image`, `persistentVolumeClaim`, `projected` and `secret`.
 *
 * @severity info
 * @pod-security restricted v1.0
 * @alias pod-security:restrictedVolumes kubewarden:volumes-psp kubewarden:flexvolume-drivers-psp
 * @alias trivy:KSV-0028
 * @yields-to runtime-socket-mount sensitive-host-path
 * @mend Describe the storage in a PersistentVolume, and mount it through a PersistentVolumeClaim.
 * @exempt For storage drivers and node agents. A `hostPath` volume also needs an exemption from `host-path-volume`.
 */
import { aboutHostPath } from "../../rule-helpers/host-paths";
import { forbiddenSourcesOf } from "../../rule-helpers/pod-security-volumes";
import { Finding, Node, Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const volumes = pod.volumes;
  for (let i = 0; i < volumes.length; i++) {
    const sources = forbiddenSourcesOf(volumes[i]);
    for (let j = 0; j < sources.length; j++) {
      const finding = report
        .add(sources[j], `${pod.volumeLabel(volumes[i])} is of the restricted type ${sources[j].key}`)
        .help("use a persistentVolumeClaim or an emptyDir")
        .about(volumes[i]);
      if (sources[j].key == "hostPath") aboutHostPath(finding, volumes[i]);
      else grantsStorage(finding, sources[j]);
    }
  }
}

/** Removing a field, such as `partition`, can widen a volume, so the set of fields counts too. */
function grantsStorage(finding: Finding, source: Node): void {
  const fields = source.entries().filter((field) => field.key != "readOnly");
  for (let i = 0; i < fields.length; i++) finding.grantsValueOf(fields[i]);
  const access = source.get("readOnly").isTrue() ? ["read"] : ["read", "write"];
  finding.grants(`${source.key} with ${fields.length} fields`, access);
}
