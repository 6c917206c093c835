/**
 * Finds cluster roles that can reach the kubelet's API through `nodes/proxy`.
 *
 * Even `get` there can run commands in every pod of the node, unseen by admission. `rbac-escalation` reports this
 * among other rights, and this rule asks about it alone.
 *
 * @severity off
 * @kinds rbac.authorization.k8s.io/ClusterRole
 * @alias trivy:KSV-0047 checkov:CKV2_K8S_2 kubescape:C-0279
 * @yields-to rbac-wildcard rbac-escalation
 * @mend To scrape kubelets, grant `nodes/metrics` or `nodes/stats` and connect to them directly.
 * @exempt For a monitor that can reach kubelets only through the API server.
 */
import { reportEntries, resourcesCovered } from "../../rule-helpers/rbac-roles";
import { Node, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  reportEntries(
    role,
    report,
    "get create update patch delete",
    resourcesOf,
    "grant nodes/metrics or nodes/stats instead, if it only reads figures",
  );
}

function resourcesOf(entry: Node): string[] {
  return resourcesCovered(entry, "", "nodes/proxy");
}
