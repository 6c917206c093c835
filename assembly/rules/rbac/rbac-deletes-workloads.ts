/**
 * Finds roles that can delete workloads, or the Services and Secrets that they depend on.
 *
 * One wrong command, or one leaked token, then takes an application down.
 *
 * @severity off
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias kubescape:C-0007
 * @yields-to rbac-wildcard
 * @mend Remove `delete` and `deletecollection`. Owner references clean up after a controller, and `kubectl rollout
 * restart` needs only `patch`.
 * @exempt For operators and deployment pipelines, which remove what they have made.
 */
import { reportEntries, resourcesCovered, workloadsCovered } from "../../rule-helpers/rbac-roles";
import { Node, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  reportEntries(role, report, "delete deletecollection", resourcesOf, "remove the verbs that delete");
}

function resourcesOf(entry: Node): string[] {
  return workloadsCovered(entry).concat(resourcesCovered(entry, "", "services secrets"));
}
