/**
 * Finds roles whose holder can take rights that the role does not list.
 *
 * `escalate` writes any right into a role, `bind` hands out any role, and `impersonate` acts as
 * someone else. `nodes/proxy` reaches the kubelet's API, where even `get` can run commands in
 * every pod of the node, unseen by admission.
 *
 * @severity warning
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @yields-to rbac-wildcard
 * @mend Limit the three verbs with `resourceNames`. To scrape kubelets, grant `nodes/metrics` or
 * `nodes/stats` and connect to them directly.
 * @exempt For components whose job this is: an authenticating proxy, or an installer of operators.
 */
import { entriesOf, namesObjects, resourcesCovered, verbsGranted } from "../../checks/rbac-roles";
import { inWords, Node, Report, Resource } from "../../sdk";

const RBAC = "rbac.authorization.k8s.io";

export function check(role: Resource, report: Report): void {
  // A Role grants nothing on what has no namespace, but it can allow binding a ClusterRole.
  const isClusterRole = role.kind == "ClusterRole";
  const entries = entriesOf(role);
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    const verbs = namesObjects(entry) ? ([] as string[]) : escalatingVerbs(entry, isClusterRole);
    if (verbs.length > 0) {
      report
        .add(entry.get("verbs"), `the role grants ${inWords(verbs, "and")} without resourceNames`)
        .about(entry)
        .help("list in resourceNames the roles or identities that it is for");
    } else if (isClusterRole && reachesKubelet(entry)) {
      report
        .add(entry.get("resources"), "the role grants nodes/proxy, which can run commands in any pod of a node")
        .about(entry)
        .help("grant nodes/metrics or nodes/stats instead, if it only reads figures");
    }
  }
}

function escalatingVerbs(entry: Node, isClusterRole: bool): string[] {
  const identities = isClusterRole ? "users groups serviceaccounts" : "serviceaccounts";
  return verbOn(entry, "escalate", RBAC, isClusterRole ? "roles clusterroles" : "roles")
    .concat(verbOn(entry, "bind", RBAC, "roles clusterroles"))
    .concat(verbOn(entry, "impersonate", "", identities));
}

function verbOn(entry: Node, verb: string, group: string, resources: string): string[] {
  return resourcesCovered(entry, group, resources).length > 0 ? verbsGranted(entry, verb) : [];
}

/** `list` and `watch`, which often stand beside it, are never asked of a proxy. */
function reachesKubelet(entry: Node): bool {
  return verbOn(entry, "get create update patch delete", "", "nodes/proxy").length > 0;
}
