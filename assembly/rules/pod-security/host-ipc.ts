/**
 * Finds pods that share the node's IPC namespace.
 *
 * Their containers can read and change the shared memory, semaphores and message queues of the
 * node's own processes, and of every other pod that does the same.
 *
 * @severity warning
 * @pod-security baseline v1.0
 * @alias chant:WK8209 kube-linter:host-ipc polaris:hostIPCSet pod-security:hostNamespaces
 * @alias kubewarden:host-namespaces-psp
 * @alias trivy:KSV-0008 checkov:CKV_K8S_18 kubescape:C-0038 kubescape:C-0276
 * @mend Remove `hostIPC`; the containers of a pod share an IPC namespace anyway. For a larger `/dev/shm`,
 * mount an `emptyDir` with `medium: Memory` there.
 * @exempt For pods that talk to a daemon on the node through shared memory, such as clients of NVIDIA MPS.
 */
import { Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const hostIPC = pod.spec.get("hostIPC");
  if (hostIPC.isTrue()) report.add(hostIPC, `${pod.label} sets hostIPC: true`).help("remove it").grantsNodeAccess();
}
