/**
 * Finds volumes that mount a path of the node.
 *
 * The node's files hold the kubelet's credentials and other pods' data, and writing to them is a
 * common way out of a container. What is stored there also stays behind when the pod moves.
 *
 * @severity warning
 * @pod-security baseline v1.0
 * @alias polaris:hostPathSet pod-security:hostPathVolumes kubewarden:hostpaths-psp
 * @alias trivy:KSV-0023 kubescape:C-0048
 * @yields-to runtime-socket-mount sensitive-host-path volume-type-restricted
 * @mend Use an `emptyDir` for scratch space, a PersistentVolumeClaim for data, and a ConfigMap or Secret for
 * configuration. A `local` PersistentVolume gives a pod a disk of the node.
 * @exempt For node agents, such as log collectors and CSI plugins. Mount the narrowest path, read-only if you can.
 */
import { aboutHostPath } from "../../rule-helpers/host-paths";
import { forbiddenSourcesOf } from "../../rule-helpers/pod-security-volumes";
import { Level, Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const volumes = pod.volumes;
  for (let i = 0; i < volumes.length; i++) {
    const volume = volumes[i];
    const hostPath = volume.get("hostPath");
    if (!hostPath.isMap()) continue;
    // Restricted runs its own volume check in place of this one.
    if (report.standard.level == Level.Restricted && forbiddenSourcesOf(volume).length == 0) continue;

    const path = hostPath.get("path");
    const finding = report
      .add(hostPath, `${pod.volumeLabel(volume)} mounts ${path.isString() ? path.shown : "a path"} from the node`)
      .help("use an emptyDir or a persistentVolumeClaim");
    aboutHostPath(finding, volume);
  }
}
