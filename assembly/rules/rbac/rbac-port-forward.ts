/**
 * Finds roles that can forward ports to pods.
 *
 * A forwarded connection starts inside the pod, so no NetworkPolicy holds for it, and it reaches what listens only
 * on localhost. `get` counts as well as `create`, since a WebSocket session begins with a GET.
 *
 * @severity off
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias kubescape:C-0063
 * @yields-to rbac-wildcard
 * @mend Remove `pods/portforward`, and reach the pod through a Service.
 * @exempt For developers' and on-call roles.
 */
import { reportEntries, resourcesCovered } from "../../rule-helpers/rbac-roles";
import { Node, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  reportEntries(role, report, "get create", resourcesOf, "remove it, or move it to a role that few hold");
}

function resourcesOf(entry: Node): string[] {
  return resourcesCovered(entry, "", "pods/portforward");
}
