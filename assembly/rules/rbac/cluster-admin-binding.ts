/**
 * Finds bindings that give someone the role `cluster-admin`, or another that grants everything.
 *
 * Whoever holds it can read every Secret and change every object, so one leaked token costs the
 * whole cluster, or with a RoleBinding the whole namespace. The group `system:masters` is not
 * reported, since it has every right with or without a binding.
 *
 * @severity warning
 * @kinds rbac.authorization.k8s.io/RoleBinding rbac.authorization.k8s.io/ClusterRoleBinding
 * @consults rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias kube-linter:cluster-admin-role-binding polaris:clusterrolebindingClusterAdmin
 * @alias polaris:rolebindingClusterAdminClusterRole polaris:rolebindingClusterAdminRole
 * @alias trivy:KSV-0111 kubescape:C-0035 kubescape:C-0185
 * @yields-to rbac-anonymous
 * @mend Bind a role that lists what the subject needs, or the built-in `view`. Bind `edit` or `admin`
 * only with a RoleBinding, since they can read Secrets and run pods as any account.
 * A `roleRef` cannot be changed, so delete the binding and create it again.
 * @exempt For the cluster's administrators, and for a GitOps controller that installs anything.
 */
import { grantsRole, referenceLabel, refersTo, subjectsOf } from "../../rule-helpers/rbac-bindings";
import { grantsEverything } from "../../rule-helpers/rbac-roles";
import { ANY_NAMESPACE, isOneOf, Node, Others, Report, Resource } from "../../sdk";

export function check(binding: Resource, report: Report): void {
  const role = binding.root.get("roleRef");
  const isClusterAdmin = refersTo(role, "ClusterRole", "cluster-admin");
  if (!isClusterAdmin && !isAllPowerful(role, binding, report.others)) return;
  const reach = binding.kind == "RoleBinding" ? "its namespace" : "the whole cluster";
  const subjects = subjectsOf(binding);
  for (let i = 0; i < subjects.length; i++) {
    if (!subjects[i].isMap() || refersTo(subjects[i], "Group", "system:masters")) continue;
    const subject = referenceLabel(subjects[i]);
    const finding = isClusterAdmin
      ? report.add(subjects[i], `the binding makes ${subject} cluster-admin of ${reach}`)
      : report.add(subjects[i], `the ${referenceLabel(role)} gives ${subject} every right in ${reach}`).fromOthers();
    grantsRole(finding.help("bind a role that grants only what is needed"), binding, subjects[i]);
  }
}

function isAllPowerful(role: Node, binding: Resource, others: Others): bool {
  const kind = role.get("kind").text;
  const name = role.get("name").text;
  if (name == "" || !isOneOf(kind, binding.kind == "RoleBinding" ? "Role ClusterRole" : "ClusterRole")) return false;
  const namespace = kind == "Role" ? binding.namespace : ANY_NAMESPACE;
  const roles = others.named(`rbac.authorization.k8s.io/${kind}`, namespace, name).few();
  return roles.length > 0 && roles.every((found) => grantsEverything(found));
}
