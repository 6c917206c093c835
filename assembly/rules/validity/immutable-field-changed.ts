/**
 * Finds changes that the API server refuses to make to an object that exists.
 *
 * Both versions are valid by themselves, so only the deployment fails: a selector, a claim template or a `roleRef`
 * cannot change. The rule needs the old version, from `--base` or `--cluster`. An object that its deployer deletes and
 * creates anew is not reported.
 *
 * @severity error
 * @kinds any
 * @consults storage.k8s.io/v1/StorageClass:cluster
 * @scope files
 * @mend Undo the change, give the object a new name, or have it deleted and created anew.
 * @exempt When the old object is deleted by hand before the deployment.
 */
import { checkTransitionRules } from "../../crd/transitions";
import { checkBuiltInUpdate } from "../../rule-helpers/immutable/kinds";
import { escapesUpdate } from "../../rule-helpers/validity/applying";
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const previous = resource.previous;
  if (previous === null || escapesUpdate(resource)) return;
  if (resource.isBuiltIn()) checkBuiltInUpdate(resource, previous, report);
  else checkTransitionRules(resource, previous, report);
}
