/**
 * Finds bindings that give rights to a namespace's `default` service account.
 *
 * Every pod that names no account runs as that one, so the rights also go to whatever is deployed there later.
 *
 * @severity info
 * @kinds rbac.authorization.k8s.io/RoleBinding rbac.authorization.k8s.io/ClusterRoleBinding
 * @alias checkov:CKV_K8S_42
 * @yields-to cluster-admin-binding
 * @mend Create a ServiceAccount for the workload, name it in `serviceAccountName`, and bind that.
 * @exempt For a namespace that holds one workload, whose chart cannot name an account.
 */
import { accountOf, reportSubjects } from "../../rule-helpers/rbac-bindings";
import { Report, Resource } from "../../sdk";

export function check(binding: Resource, report: Report): void {
  reportSubjects(
    binding,
    report,
    (subject) => accountOf(subject).endsWith(":default"),
    "the default service account",
    "bind an account that only the workload uses",
  );
}
