/**
 * Finds roles that can write any ConfigMap.
 *
 * ConfigMaps hold other workloads' settings and start-up scripts, so writing them can amount to running code in
 * those workloads.
 *
 * @severity off
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias trivy:KSV-0049
 * @yields-to rbac-wildcard rbac-writes-system-config
 * @mend Name the ConfigMaps in `resourceNames`, and deploy them with the role, since `create` cannot be limited by
 * name. Elect a leader with a Lease.
 * @exempt For operators that make ConfigMaps for their workloads.
 */
import { namesObjects, reportEntries, resourcesCovered, WRITING_VERBS } from "../../rule-helpers/rbac-roles";
import { Node, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  reportEntries(role, report, WRITING_VERBS, resourcesOf, "list in resourceNames the ConfigMaps that it needs");
}

function resourcesOf(entry: Node): string[] {
  return namesObjects(entry) ? [] : resourcesCovered(entry, "", "configmaps");
}
