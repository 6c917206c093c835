/**
 * Finds containers that can write to a path of the node.
 *
 * They can fill the node's disk, and plant files or links that the node or another pod later trusts.
 *
 * @severity info
 * @alias kube-linter:writable-host-mount
 * @alias kubescape:C-0045
 * @yields-to runtime-socket-mount sensitive-host-path host-path-volume
 * @fix unsafe A program that writes there will fail.
 * @mend Set `readOnly: true` on the mount. For data that the container writes, use an `emptyDir` or a
 * PersistentVolumeClaim.
 * @exempt For node agents that keep state on the node or install files there.
 */
import { aboutHostPath } from "../../rule-helpers/host-paths";
import { Container, Patch, quote, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const mounts = container.get("volumeMounts").items();
  for (let i = 0; i < mounts.length; i++) {
    const name = mounts[i].get("name").text;
    const volume = container.pod.volumeNamed(name);
    const readOnly = mounts[i].get("readOnly");
    if (volume === null || !volume.get("hostPath").isMap() || (readOnly.exists() && !readOnly.isFalse())) continue;

    const finding = report
      .add(readOnly, `${container.label} can write to the node through volume ${quote(name)}`)
      .help("set readOnly: true on the mount")
      .unsafeFix(Patch.setBool(readOnly, true));
    aboutHostPath(finding, volume).grants("access", ["write"]);
  }
}
