/**
 * Finds files in a kustomization's folder that no rendering uses.
 *
 * Kustomize reads only the files that a kustomization lists. One that was never added, or whose entry
 * was lost in a merge, looks deployed and is not. Its objects satisfy no reference of a deployed one.
 *
 * What the file sets is still judged, since someone may apply it by hand. If it is evidently a patch,
 * it is not faulted for what it lacks, and what the API server would refuse is only a warning.
 *
 * @severity warning
 * @kinds any
 * @scope files
 * @mend List the file under `resources` or `patches`, or delete it.
 * @exempt For a file that is applied by hand, or that is turned off on purpose.
 */
import { quote, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const delivery = resource.delivery;
  if (delivery === null || !delivery.isUnused || delivery.first !== resource.root) return;
  const kustomization = delivery.facts.get("unusedBy").text;
  const kind = resource.root.get("kind");
  report
    .add(
      kind.exists() ? kind : resource.root,
      `this file is not deployed, since ${quote(kustomization)} does not use it`,
    )
    .help("list it under resources or patches, or delete it")
    .identifiedBy();
}
