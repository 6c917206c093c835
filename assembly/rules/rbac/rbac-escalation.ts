/**
 * Finds roles whose holder can take rights that the role does not list.
 *
 * `escalate` writes any right into a role, `bind` hands out any role, and `impersonate` acts as
 * someone else. `nodes/proxy` reaches the kubelet's API, where even `get` can run commands in
 * every pod of the node, unseen by admission.
 *
 * @severity warning
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias trivy:KSV-0043 trivy:KSV-0050 trivy:KSV-0051 trivy:KSV-0052 checkov:CKV_K8S_157 checkov:CKV_K8S_158
 * @alias checkov:CKV2_K8S_1 checkov:CKV2_K8S_3 kubescape:C-0065 kubescape:C-0191
 * @yields-to rbac-wildcard
 * @mend Limit the three verbs with `resourceNames`. To scrape kubelets, grant `nodes/metrics` or
 * `nodes/stats` and connect to them directly.
 * @exempt For components whose job this is: an authenticating proxy, or an installer of operators.
 */
import { entriesOf, namesGranted, namesObjects, resourcesCovered, verbsGranted } from "../../rule-helpers/rbac-roles";
import { inWords, Node, Report, Resource } from "../../sdk";

const RBAC = "rbac.authorization.k8s.io";

export function check(role: Resource, report: Report): void {
  // A Role grants nothing on what has no namespace, but it can allow binding a ClusterRole.
  const isClusterRole = role.kind == "ClusterRole";
  const entries = entriesOf(role);
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    const rights = namesObjects(entry) ? ([] as string[]) : escalatingRights(entry, isClusterRole);
    const verbs = rights.map<string>((right) => right.split(" ")[0]).filter((verb, at, all) => all.indexOf(verb) == at);
    // `list` and `watch`, which often stand beside it, are never asked of a proxy.
    const proxied = isClusterRole
      ? rightsOn(entry, "get create update patch delete", "", "nodes/proxy")
      : ([] as string[]);
    if (verbs.length > 0) {
      report
        .add(entry.get("verbs"), `the role grants ${inWords(verbs, "and")} without resourceNames`)
        .about(entry)
        .help("list in resourceNames the roles or identities that it is for")
        .grants("rights", rights.concat(proxied))
        .grants("resourceNames", ["*"]);
    } else if (proxied.length > 0) {
      report
        .add(entry.get("resources"), "the role grants nodes/proxy, which can run commands in any pod of a node")
        .about(entry)
        .help("grant nodes/metrics or nodes/stats instead, if it only reads figures")
        .grants("rights", proxied)
        .grants("resourceNames", namesGranted(entry));
    }
  }
}

function escalatingRights(entry: Node, isClusterRole: bool): string[] {
  const identities = isClusterRole ? "users groups serviceaccounts" : "serviceaccounts";
  return rightsOn(entry, "escalate", RBAC, isClusterRole ? "roles clusterroles" : "roles")
    .concat(rightsOn(entry, "bind", RBAC, "roles clusterroles"))
    .concat(rightsOn(entry, "impersonate", "", identities));
}

/** This gives each pair of these verbs and resources that the entry grants, as in `bind roles`. */
function rightsOn(entry: Node, verbs: string, group: string, resources: string): string[] {
  const granted = verbsGranted(entry, verbs);
  const covered = resourcesCovered(entry, group, resources);
  const rights: string[] = [];
  for (let i = 0; i < granted.length; i++) {
    for (let j = 0; j < covered.length; j++) rights.push(`${granted[i]} ${covered[j]}`);
  }
  return rights;
}
