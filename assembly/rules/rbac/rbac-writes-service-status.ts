/**
 * Finds roles that can write the status of Services.
 *
 * Nodes send the traffic for an address in `status.loadBalancer` to that Service's pods, so the holder can
 * intercept what the cluster sends to any address (CVE-2020-8554).
 *
 * @severity off
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias checkov:CKV2_K8S_4
 * @yields-to rbac-wildcard
 * @mend Remove `services/status`, or keep only `get`.
 * @exempt For load balancer controllers, such as MetalLB, whose job this is.
 */
import { reportEntries, resourcesCovered } from "../../rule-helpers/rbac-roles";
import { Node, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  reportEntries(
    role,
    report,
    "update patch",
    resourcesOf,
    "remove it, unless the holder gives load balancers their addresses",
  );
}

function resourcesOf(entry: Node): string[] {
  return resourcesCovered(entry, "", "services/status");
}
