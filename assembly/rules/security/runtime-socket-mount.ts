/**
 * Finds volumes that are the socket of Docker, containerd or CRI-O.
 *
 * Whoever can talk to the socket can start a privileged container, and so owns the node. Mounting it
 * read-only changes nothing, since connecting is no write to the file.
 *
 * @severity error
 * @alias kube-linter:docker-sock
 * @alias trivy:KSV-0006 checkov:CKV_K8S_27 kubescape:C-0074
 * @mend Remove the volume. Build images with a rootless builder, and ask the Kubernetes API about containers.
 * @exempt For node agents that must talk to the runtime, and that you would trust with root on the node.
 */
import { aboutHostPath } from "../../rule-helpers/host-paths";
import { cleanHostPath, Pod, Report } from "../../sdk";

const SOCKETS: StaticArray<string> = ["docker.sock", "containerd.sock", "crio.sock", "cri-dockerd.sock"];

export function check(pod: Pod, report: Report): void {
  const volumes = pod.volumes;
  for (let i = 0; i < volumes.length; i++) {
    const volume = volumes[i];
    if (!isRuntimeSocket(cleanHostPath(volume))) continue;

    const path = volume.get("hostPath", "path");
    const finding = report
      .add(path, `${pod.volumeLabel(volume)} mounts the container runtime's socket ${path.shown}`)
      .help("remove the volume, which gives control of the node even when read-only");
    aboutHostPath(finding, volume);
  }
}

function isRuntimeSocket(path: string): bool {
  for (let i = 0; i < SOCKETS.length; i++) {
    if (path.endsWith(SOCKETS[i])) return true;
  }
  return false;
}
