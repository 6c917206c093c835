/**
 * Finds cluster roles that can approve certificate signing requests.
 *
 * An approved client certificate is a login under any name that the request chose, and Kubernetes cannot revoke
 * it. The holder also needs `approve` on the signer, which another role may give.
 *
 * @severity off
 * @kinds rbac.authorization.k8s.io/ClusterRole
 * @alias checkov:CKV_K8S_156 kubescape:C-0280
 * @yields-to rbac-wildcard
 * @mend Remove `certificatesigningrequests/approval`. Asking for a certificate needs only `create` on the request.
 * @exempt For the approver of kubelets' certificates, and for one whose `approve` names only a signer of its own.
 */
import { reportEntries, resourcesCovered } from "../../rule-helpers/rbac-roles";
import { Node, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  reportEntries(role, report, "update patch", resourcesOf, "remove it, unless the holder is an approver");
}

function resourcesOf(entry: Node): string[] {
  return resourcesCovered(entry, "certificates.k8s.io", "certificatesigningrequests/approval");
}
