/**
 * Finds containers with no CPU limit, of their own, on the pod or from a LimitRange.
 *
 * Without one, a container's speed depends on what its neighbours leave idle. A limit makes it
 * predictable, but throttles it even on an idle node, so many teams set none on purpose.
 *
 * @severity off
 * @consults LimitRange
 * @alias chant:WK8201 kube-score:container-resources polaris:cpuLimitsMissing
 * @alias trivy:KSV-0011 checkov:CKV_K8S_11 kubescape:C-0009 kubescape:C-0050 kubescape:C-0270
 * @mend Set `resources.limits.cpu`, with room for start-up and bursts.
 * @exempt For services whose latency would suffer from throttling, and where a LimitRange outside the input supplies the limit.
 */
import { checkLimitIsSet } from "../../rule-helpers/limits";
import { Container, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  checkLimitIsSet(container, "cpu", report);
}
