/**
 * Finds workloads in `kube-system` that are not critical to the cluster.
 *
 * Most policies leave that namespace alone, and whoever may deploy there can run a pod as one of the control
 * plane's service accounts. A pod with the priority class `system-node-critical` or `system-cluster-critical` is
 * taken to belong there.
 *
 * @severity off
 * @alias trivy:KSV-0037
 * @mend Give the workload a namespace of its own.
 * @exempt For add-ons that the cluster's provider puts there.
 */
import { isOneOf, Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  if (pod.resource.namespace != "kube-system") return;
  if (isOneOf(pod.spec.get("priorityClassName").text, "system-node-critical system-cluster-critical")) return;

  report
    .add(pod.resource.metadata.get("namespace"), "the workload runs in kube-system")
    .help("move it to a namespace of its own")
    .identifiedBy();
}
