/**
 * Finds volumes that are the node's root or one of its system directories.
 *
 * These hold the node's credentials, devices, programs and sockets. The directories are `/boot`,
 * `/dev`, `/etc`, `/lib`, `/proc`, `/run`, `/sys`, `/usr` and `/var/run`; a path below one does not count.
 *
 * @severity warning
 * @alias kube-linter:sensitive-host-mounts
 * @alias trivy:KSV-0121
 * @mend Mount only the file or subdirectory that the container needs, read-only if you can.
 * @exempt For node agents that must see the whole directory, such as a metrics exporter or a CSI plugin.
 */
import { aboutHostPath } from "../../rule-helpers/host-paths";
import { cleanHostPath, isOneOf, Pod, Report } from "../../sdk";

const SYSTEM_DIRECTORIES = "/ /boot /dev /etc /lib /proc /run /sys /usr /var/run";

export function check(pod: Pod, report: Report): void {
  const volumes = pod.volumes;
  for (let i = 0; i < volumes.length; i++) {
    const volume = volumes[i];
    if (!isOneOf(cleanHostPath(volume), SYSTEM_DIRECTORIES)) continue;

    const path = volume.get("hostPath", "path");
    const finding = report
      .add(path, `${pod.volumeLabel(volume)} mounts the node's system directory ${path.shown}`)
      .help("mount only the file or subdirectory needed");
    aboutHostPath(finding, volume);
  }
}
