/**
 * Finds bindings to the group `system:masters`.
 *
 * The API server lets that group do anything without asking RBAC, so the binding limits nothing, and deleting it
 * takes nothing away. It is a sign that someone logs in with the group. Kubernetes' own binding `cluster-admin` is
 * not reported.
 *
 * @severity info
 * @kinds rbac.authorization.k8s.io/RoleBinding rbac.authorization.k8s.io/ClusterRoleBinding
 * @alias trivy:KSV-0123 kubescape:C-0246
 * @mend Give those users another group, and bind that.
 * @exempt For a binding that the cluster's provider installs.
 */
import { refersTo, reportSubjects } from "../../rule-helpers/rbac-bindings";
import { Report, Resource } from "../../sdk";

export function check(binding: Resource, report: Report): void {
  if (binding.kind == "ClusterRoleBinding" && binding.name == "cluster-admin") return;
  reportSubjects(
    binding,
    report,
    (subject) => refersTo(subject, "Group", "system:masters"),
    "system:masters, whose rights no binding can limit",
    "put its users in another group, and bind that",
  );
}
