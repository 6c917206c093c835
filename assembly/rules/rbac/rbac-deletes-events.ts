/**
 * Finds roles that can delete events.
 *
 * Events show what was started, pulled and killed, so an intruder deletes them to hide. They expire by themselves,
 * and no controller has to remove them.
 *
 * @severity off
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias kubescape:C-0031
 * @yields-to rbac-wildcard
 * @mend Grant only `create` and `patch`, which is all that recording events needs.
 * @exempt For administrators.
 */
import { reportEntries, resourcesCovered } from "../../rule-helpers/rbac-roles";
import { Node, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  reportEntries(role, report, "delete deletecollection", resourcesOf, "grant only create and patch");
}

function resourcesOf(entry: Node): string[] {
  const core = resourcesCovered(entry, "", "events");
  return core.length > 0 ? core : resourcesCovered(entry, "events.k8s.io", "events");
}
