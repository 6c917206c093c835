/**
 * Finds cluster roles that can change admission webhooks.
 *
 * A webhook is sent every object that it asks for, Secrets included, and a mutating one can rewrite them. Deleting
 * one lifts the policies that it enforces. `resourceNames` is no excuse, since the named webhook can be made to
 * ask for anything.
 *
 * @severity off
 * @kinds rbac.authorization.k8s.io/ClusterRole
 * @alias trivy:KSV-0114 checkov:CKV_K8S_155 kubescape:C-0281
 * @yields-to rbac-wildcard
 * @mend Keep only `get`, `list` and `watch`. Let cert-manager's CA injector fill in `caBundle`.
 * @exempt For controllers that register their own webhooks or renew their certificates.
 */
import { reportEntries, resourcesCovered, WRITING_VERBS } from "../../rule-helpers/rbac-roles";
import { Node, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  reportEntries(role, report, WRITING_VERBS, resourcesOf, "keep only the verbs that read");
}

function resourcesOf(entry: Node): string[] {
  return resourcesCovered(
    entry,
    "admissionregistration.k8s.io",
    "mutatingwebhookconfigurations validatingwebhookconfigurations",
  );
}
