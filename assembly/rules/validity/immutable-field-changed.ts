/**
 * Finds changes that the API server refuses to make to an object that exists.
 *
 * Both versions are valid by themselves, so only the deployment fails: a selector, a claim template or a `roleRef`
 * cannot change. The rule needs the old version, from `--base` or `--cluster`.
 *
 * An object that its deployer creates anew or leaves alone is not reported. That is one under Flux's `force` or
 * `ssa: IfNotPresent`, one annotated with Argo CD's `Force=true` and `Replace=true`, a hook, and one with a generated
 * name. A chart's Job or Pod with a name like `migrate-1` is taken for such, since the name may hold the release's
 * revision. `Force=true` among an Application's `syncOptions` does not count, since Argo CD does not read it there.
 *
 * The finding is a warning where the server might accept the update. A Job with `ttlSecondsAfterFinished` may be gone, and
 * a Service may pin the address that it was given. Helm may skip a chart's CRD, or keep a Secret by `lookup`. What only
 * server-side apply refuses is a warning in a chart, and no finding under a deployer that applies on the client's side.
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
