/**
 * Finds roles that can create pods, directly or through a workload.
 *
 * A new pod can mount any Secret of its namespace and run as any of its service accounts, so the
 * role is worth as much as the strongest of them.
 *
 * @severity off
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias kube-linter:access-to-create-pods
 * @alias trivy:KSV-0048 kubescape:C-0188
 * @yields-to rbac-wildcard rbac-escalation rbac-pod-exec rbac-reads-secrets
 * @mend Remove `create`, or grant it with a RoleBinding in a namespace that holds nothing stronger.
 * @exempt For operators and deployment pipelines, whose job is to create workloads.
 */
import { reportEntries, workloadsCovered } from "../../rule-helpers/rbac-roles";
import { Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  reportEntries(role, report, "create", workloadsCovered, "remove create, unless the holder has to start workloads");
}
