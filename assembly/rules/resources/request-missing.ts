/**
 * Finds containers that request no CPU or no memory.
 *
 * The scheduler takes such a container to need none, so it overfills nodes, and the pod is among
 * the first to be starved or evicted. A limit counts, since it becomes the request, and so do the
 * pod's own `resources` and a LimitRange's defaults.
 *
 * @severity warning
 * @consults LimitRange
 * @alias chant:WK8003 kube-linter:unset-cpu-requirements kube-score:container-resources
 * @alias polaris:cpuRequestsMissing polaris:memoryRequestsMissing
 * @alias trivy:KSV-0015 trivy:KSV-0016 checkov:CKV_K8S_10 checkov:CKV_K8S_12 kubescape:C-0004 kubescape:C-0050
 * @alias kubescape:C-0268 kubescape:C-0269
 * @mend Set `resources.requests` to what the container uses under ordinary load.
 * @exempt Where a VerticalPodAutoscaler, or a LimitRange outside the input, supplies the requests.
 */

import { isInjected } from "../../operators/pod-templates";
import { isDefaulted } from "../../rule-helpers/limit-ranges";
import { Container, Node, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  if (container.isEphemeral() || isInjected(container)) return;
  checkRequest(container, "cpu", report);
  checkRequest(container, "memory", report);
}

function checkRequest(container: Container, resourceName: string, report: Report): void {
  const resources = container.get("resources");
  if (reserves(resources, resourceName) || reserves(container.pod.spec.get("resources"), resourceName)) return;
  if (isDefaulted(container.pod, `requests.${resourceName}`, report.others)) return;

  report
    .add(resources.get("requests", resourceName), `${container.label} has no ${resourceName} request`)
    .help(`set resources.requests.${resourceName}`);
}

function reserves(resources: Node, resourceName: string): bool {
  return resources.get("requests").has(resourceName) || resources.get("limits").has(resourceName);
}
