/**
 * Finds bindings that give rights to requests without credentials.
 *
 * Anyone who can reach the API server is the user `system:anonymous`, in the group
 * `system:unauthenticated`. The roles that are meant to be public are not reported: version and
 * health, OIDC discovery, and kubeadm's `cluster-info`.
 *
 * @severity error
 * @kinds rbac.authorization.k8s.io/RoleBinding rbac.authorization.k8s.io/ClusterRoleBinding
 * @alias trivy:KSV-0122 kubescape:C-0262
 * @mend Remove the subject, and give the caller a service account or another identity.
 * @exempt When all that the role grants may be public, such as a health endpoint for a load balancer.
 */
import { bindsPublicRole, grantsRole, referenceLabel, refersTo, subjectsOf } from "../../rule-helpers/rbac-bindings";
import { Report, Resource } from "../../sdk";

export function check(binding: Resource, report: Report): void {
  if (bindsPublicRole(binding)) return;
  const subjects = subjectsOf(binding);
  for (let i = 0; i < subjects.length; i++) {
    const subject = subjects[i];
    if (!refersTo(subject, "User", "system:anonymous") && !refersTo(subject, "Group", "system:unauthenticated"))
      continue;
    const role = referenceLabel(binding.root.get("roleRef"));
    const finding = report
      .add(subject, `the binding gives ${role} to ${subject.get("name").text}, which needs no credentials`)
      .help("remove the subject and bind an authenticated identity");
    grantsRole(finding, binding, subject);
  }
}
