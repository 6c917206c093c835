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
 * @yields-to runtime-socket-mount sensitive-host-path
 * @mend Describe the storage in a PersistentVolume, and mount it through a PersistentVolumeClaim.
 * @exempt For storage drivers and node agents. A `hostPath` volume also needs an exemption from `host-path-volume`.
 */
import { forbiddenSourcesOf } from "../../checks/pod-security-volumes";
import { Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const volumes = pod.volumes;
  for (let i = 0; i < volumes.length; i++) {
    const sources = forbiddenSourcesOf(volumes[i]);
    for (let j = 0; j < sources.length; j++) {
      report
        .add(sources[j], `${pod.volumeLabel(volumes[i])} is of the restricted type ${sources[j].key}`)
        .help("use a persistentVolumeClaim or an emptyDir")
        .about(volumes[i]);
    }
  }
}
