/**
 * Finds objects that are placed in the namespace `default`.
 *
 * Whatever is applied without a namespace lands there too, so quotas, roles and network policies
 * cannot tell its occupants apart. An unset namespace passes, since it is chosen at deployment.
 * Admission cannot see that difference, so the rule runs on files only. What governs that namespace
 * passes too: its NetworkPolicies, LimitRanges and ResourceQuotas. So does what Kubernetes itself
 * puts there, such as the ServiceAccount `default` and the Service `kubernetes`.
 *
 * @severity off
 * @scope files
 * @kinds any
 * @alias kube-linter:use-namespace
 * @alias trivy:KSV-0110 checkov:CKV_K8S_21 kubescape:C-0061 kubescape:C-0212
 * @mend Give the application a namespace of its own.
 * @exempt For other objects that govern the `default` namespace itself, such as a RoleBinding.
 */
import { isOneOf, Report, Resource } from "../../sdk";

function isMadeByKubernetes(resource: Resource): bool {
  if (resource.is("", "ServiceAccount")) return resource.name == "default";
  if (resource.is("", "ConfigMap")) return resource.name == "kube-root-ca.crt";
  const servesApi = isOneOf(resource.qualifiedKind, "Service Endpoints discovery.k8s.io/EndpointSlice");
  return servesApi && resource.name == "kubernetes";
}

export function check(resource: Resource, report: Report): void {
  const namespace = resource.metadata.get("namespace");
  if (!namespace.is("default")) return;
  if (isOneOf(resource.qualifiedKind, "networking.k8s.io/NetworkPolicy LimitRange ResourceQuota")) return;
  if (isMadeByKubernetes(resource)) return;

  report.add(namespace, 'the object is in the namespace "default"').help("move it to a namespace of its own");
}
