/**
 * Finds bindings that give someone the role `cluster-admin`.
 *
 * Whoever holds it can read every Secret and change every object, so one leaked token costs the
 * whole cluster, or with a RoleBinding the whole namespace. The group `system:masters` is not
 * reported, since it has every right with or without a binding.
 *
 * @severity warning
 * @kinds rbac.authorization.k8s.io/RoleBinding rbac.authorization.k8s.io/ClusterRoleBinding
 * @alias kube-linter:cluster-admin-role-binding polaris:clusterrolebindingClusterAdmin
 * @alias polaris:rolebindingClusterAdminClusterRole polaris:rolebindingClusterAdminRole
 * @yields-to rbac-anonymous
 * @mend Bind a role that lists what the subject needs, or the built-in `view`, `edit` or `admin`.
 * A `roleRef` cannot be changed, so delete the binding and create it again.
 * @exempt For the cluster's administrators, and for a GitOps controller that installs anything.
 */
import { referenceLabel, refersTo, subjectsOf } from "../../checks/rbac-bindings";
import { Report, Resource } from "../../sdk";

export function check(binding: Resource, report: Report): void {
  if (!refersTo(binding.root.get("roleRef"), "ClusterRole", "cluster-admin")) return;
  const reach = binding.kind == "RoleBinding" ? "its namespace" : "the whole cluster";
  // A finding for each subject, so that admission counts one more subject as a new fault.
  const subjects = subjectsOf(binding);
  for (let i = 0; i < subjects.length; i++) {
    if (!subjects[i].isMap() || refersTo(subjects[i], "Group", "system:masters")) continue;
    report
      .add(subjects[i], `the binding makes ${referenceLabel(subjects[i])} cluster-admin of ${reach}`)
      .help("bind a role that grants only what is needed");
  }
}
