/**
 * Finds roles that can change the ConfigMaps `coredns` or `aws-auth` of `kube-system`.
 *
 * The first decides what every name in the cluster resolves to. On EKS the second decides who may log in, and in
 * which groups. A ClusterRole counts however it is bound.
 *
 * @severity off
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias trivy:KSV-0115 kubescape:C-0037
 * @yields-to rbac-wildcard
 * @mend Name other ConfigMaps in `resourceNames`, or use a Role in another namespace.
 * @exempt For the tool that manages DNS or logins, and for a ClusterRole that only RoleBindings outside
 * `kube-system` use.
 */
import { entriesOf, namesObjects, resourcesCovered, verbsGranted } from "../../rule-helpers/rbac-roles";
import { inWords, isOneOf, Report, Resource } from "../../sdk";

const NAMES = "coredns aws-auth";

export function check(role: Resource, report: Report): void {
  const reachesSystem = role.kind == "ClusterRole" || role.namespace == "kube-system";
  if (!reachesSystem && role.namespace != "") return;
  const entries = entriesOf(role);
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    const verbs = verbsGranted(entry, "update patch delete");
    if (verbs.length == 0 || resourcesCovered(entry, "", "configmaps").length == 0) continue;
    // Only the names show that a Role without a namespace is meant for kube-system.
    if (!reachesSystem && !namesObjects(entry)) continue;
    const names = (namesObjects(entry) ? entry.get("resourceNames").strings() : NAMES.split(" ")).filter((name) =>
      isOneOf(name, NAMES),
    );
    if (names.length == 0) continue;
    report
      .add(
        entry.get("resources"),
        `the role grants ${inWords(verbs, "and")} on ${inWords(names, "and")} in kube-system`,
      )
      .help("list in resourceNames only the ConfigMaps of its own")
      .about(entry)
      .grants("verbs", verbs)
      .grants("resources", ["configmaps"])
      .grants("resourceNames", names);
  }
}
