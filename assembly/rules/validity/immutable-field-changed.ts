/**
 * Finds changes that the API server refuses to make to an object that exists.
 *
 * Both versions are valid by themselves, so only the deployment fails: a selector, a claim template or a `roleRef`
 * cannot change. The rule needs the old version, from `--base` or `--cluster`. An object that its deployer deletes and
 * creates anew is not reported.
 *
 * @severity error
 * @kinds any
 * @scope files
 * @mend Undo the change, give the object a new name, or have it deleted and created anew.
 * @exempt When the old object is deleted by hand before the deployment.
 */
import { checkTransitionRules } from "../../crd/transitions";
import { canonical } from "../../findings/grant";
import { escapesUpdate } from "../../rule-helpers/validity/applying";
import { isBuiltInOf } from "../../rule-helpers/validity/kinds";
import { dottedPath, holdsVariable, Node, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const previous = resource.previous;
  if (previous === null || escapesUpdate(resource)) return;
  checkTransitionRules(resource, previous, report);
  if (isBuiltInOf(resource, "Deployment ReplicaSet DaemonSet StatefulSet"))
    compare(previous.spec.get("selector", "matchLabels"), resource.spec.get("selector", "matchLabels"), report);
  if (isBuiltInOf(resource, "RoleBinding ClusterRoleBinding"))
    compare(previous.root.get("roleRef", "name"), resource.root.get("roleRef", "name"), report);
}

function compare(old: Node, node: Node, report: Report): void {
  if (canonical(old) == canonical(node) || holdsVariable(canonical(old) + canonical(node))) return;
  const entries = node.entries();
  let changed = node;
  for (let i = entries.length - 1; i >= 0; i--) {
    if (old.get(entries[i].key).scalar != entries[i].scalar) changed = entries[i];
  }
  report.add(changed, `${dottedPath(changed)} cannot be changed`).help("delete the object and create it anew");
}
