/**
 * Finds bindings that give rights to everyone who can log in.
 *
 * The group `system:authenticated` holds every user and every pod's service account, and on GKE anyone with a
 * Google account. The roles that Kubernetes itself gives to the group are not reported, nor those that are meant
 * to be public.
 *
 * @severity info
 * @kinds rbac.authorization.k8s.io/RoleBinding rbac.authorization.k8s.io/ClusterRoleBinding
 * @alias trivy:KSV-01011 kubescape:C-0265
 * @yields-to cluster-admin-binding
 * @mend Bind the groups or service accounts that need the role.
 * @exempt When all that the role grants may be known to every user and pod.
 */
import { bindsPublicRole, refersTo, reportSubjects } from "../../rule-helpers/rbac-bindings";
import { isOneOf, Report, Resource } from "../../sdk";

const BUILT_IN = "system:basic-user system:discovery system:cluster-trust-bundle-discovery";

export function check(binding: Resource, report: Report): void {
  const role = binding.root.get("roleRef");
  if (bindsPublicRole(binding) || (role.get("kind").is("ClusterRole") && isOneOf(role.get("name").text, BUILT_IN)))
    return;
  reportSubjects(
    binding,
    report,
    (subject) => refersTo(subject, "Group", "system:authenticated"),
    "system:authenticated, which is everyone who can log in",
    "bind only the groups or accounts that need it",
  );
}
