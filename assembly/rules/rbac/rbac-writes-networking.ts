/**
 * Finds roles that can change where traffic goes, or what may pass.
 *
 * Whoever writes a Service, its endpoints or an Ingress can draw other workloads' requests to a pod of their own,
 * and whoever writes NetworkPolicies can lift them.
 *
 * @severity off
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias trivy:KSV-0056
 * @yields-to rbac-wildcard
 * @mend Keep only `get`, `list` and `watch`, or grant the rest with a RoleBinding in one namespace.
 * @exempt For operators and deployment pipelines that expose their workloads.
 */
import { reportEntries, resourcesCovered, WRITING_VERBS } from "../../rule-helpers/rbac-roles";
import { Node, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  reportEntries(role, report, WRITING_VERBS, resourcesOf, "keep only the verbs that read");
}

function resourcesOf(entry: Node): string[] {
  return resourcesCovered(entry, "", "services endpoints")
    .concat(resourcesCovered(entry, "discovery.k8s.io", "endpointslices"))
    .concat(resourcesCovered(entry, "networking.k8s.io", "ingresses networkpolicies"));
}
