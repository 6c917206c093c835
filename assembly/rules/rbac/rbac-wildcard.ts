/**
 * Finds roles that grant every verb, or every resource, of Kubernetes' own API groups.
 *
 * A `*` covers more than its author had in mind: verbs such as `escalate` and `deletecollection`,
 * subresources such as `pods/exec`, and whatever a later release adds. Operators commonly take `*`
 * on their own group, so a dotted group that does not end in `.k8s.io` is not reported. Nor are the
 * custom and external metrics APIs, whose resources are the names of metrics.
 *
 * @severity warning
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * @alias kube-linter:wildcard-in-rules
 * @alias trivy:KSV-0044 trivy:KSV-0045 trivy:KSV-0046 trivy:KSV-0112 checkov:CKV_K8S_49 kubescape:C-0187
 * @mend List the verbs and resources that are used. The API server's audit log shows which they are.
 * @exempt For controllers that must handle any kind, such as backup and GitOps tools.
 */
import { aboutEntry, entriesOf, entryGrantsEverything } from "../../rule-helpers/rbac-roles";
import { inWords, isOneOf, literal, Node, Report, Resource, spell } from "../../sdk";

const MOST_LISTED = 4;

export function check(role: Resource, report: Report): void {
  const entries = entriesOf(role);
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    const verbs = entry.get("verbs");
    const resources = entry.get("resources");
    if (!verbs.includes("*") && !resources.includes("*")) continue;
    if (!entry.get("apiGroups").isEmpty() && builtInGroupsOf(entry).length == 0) continue;

    const granted = verbs.includes("*") ? "every verb" : listed(verbs.strings());
    const target = targetOf(entry);
    if (granted == "" || target == "") continue;
    const finding = report
      .add(verbs.includes("*") ? verbs : resources, `the role grants ${granted} on ${target}`)
      .help('replace "*" with a list of what is needed');
    aboutEntry(
      finding,
      entry,
      verbs.strings().map<string>((verb) => asPattern(verb)),
      resources.strings().map<string>((resource) => asPattern(resource)),
    )
      .grants(
        "apiGroups",
        builtInGroupsOf(entry).map<string>((group) => (group == "" ? "(core)" : asPattern(group))),
      )
      .grants("nonResourceURLs", entry.get("nonResourceURLs").strings());
  }
}

/** To the authorizer, a star is a wildcard only alone or before a subresource. */
function asPattern(name: string): string {
  return name == "*" || (name.startsWith("*/") && !name.endsWith("*")) ? name : literal(name);
}

function builtInGroupsOf(entry: Node): string[] {
  return entry
    .get("apiGroups")
    .strings()
    .filter((group) => !group.includes(".") || group.endsWith(".k8s.io"))
    .filter((group) => !isOneOf(group, "custom.metrics.k8s.io external.metrics.k8s.io"));
}

function targetOf(entry: Node): string {
  if (entryGrantsEverything(entry)) return "everything";
  const resources = entry.get("resources");
  if (!resources.includes("*")) return listed(resources.strings().concat(entry.get("nonResourceURLs").strings()));
  const groups = builtInGroupsOf(entry).map<string>((group) => (group == "" ? "core" : group));
  if (groups.length == 0) return "";
  if (groups.includes("*")) return "every resource of every API group";
  return `every resource of the API group${groups.length > 1 ? "s" : ""} ${listed(groups)}`;
}

function listed(names: string[]): string {
  const shown = names.slice(0, MOST_LISTED).map<string>((name) => spell(name));
  if (names.length > MOST_LISTED) shown.push(`${names.length - MOST_LISTED} more`);
  return inWords(shown, "and");
}
