/**
 * Finds roles that can make a token for any service account.
 *
 * A token has all the rights of its account, so the role is worth as much as the strongest account within its
 * reach.
 *
 * @severity off
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias kubescape:C-0282
 * @yields-to rbac-wildcard
 * @mend Name the accounts in `resourceNames`. A pod gets a token of its own account from a projected volume, which
 * needs no right.
 * @exempt For controllers that log in elsewhere as the accounts which users' objects name, such as External
 * Secrets.
 */
import { namesObjects, reportEntries, resourcesCovered } from "../../rule-helpers/rbac-roles";
import { Node, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  reportEntries(role, report, "create", resourcesOf, "list in resourceNames the accounts that it is for");
}

function resourcesOf(entry: Node): string[] {
  return namesObjects(entry) ? [] : resourcesCovered(entry, "", "serviceaccounts/token");
}
