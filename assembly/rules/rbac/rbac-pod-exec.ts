/**
 * Finds roles that can run commands in pods, or attach to them.
 *
 * A shell in a pod has that pod's Secrets, service account and place in the network. `get` counts
 * as well as `create`, since a WebSocket session begins with a GET.
 *
 * @severity warning
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias polaris:clusterrolePodExecAttach polaris:rolePodExecAttach polaris:clusterrolebindingPodExecAttach
 * @alias polaris:rolebindingClusterRolePodExecAttach polaris:rolebindingRolePodExecAttach
 * @alias trivy:KSV-0053 trivy:KSV-0054 checkov:CKV2_K8S_2 kubescape:C-0002
 * @yields-to rbac-wildcard rbac-escalation
 * @mend Remove `pods/exec` and `pods/attach`. Reading logs needs only `pods/log`.
 * @exempt For an on-call role, and for CI runners and backup tools that work by running commands in pods.
 */
import { reportEntries, resourcesCovered } from "../../rule-helpers/rbac-roles";
import { Node, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  reportEntries(role, report, "get create", resourcesOf, "remove it, or move it to a role that few hold");
}

function resourcesOf(entry: Node): string[] {
  return resourcesCovered(entry, "", "pods/exec pods/attach");
}
