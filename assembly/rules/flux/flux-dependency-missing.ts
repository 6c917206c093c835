/**
 * Finds Kustomizations and HelmReleases that depend on one which does not exist.
 *
 * Flux applies nothing until every entry of `dependsOn` is ready. An entry means an object of the same
 * kind, by default in the same namespace, so a HelmRelease cannot wait for a Kustomization.
 *
 * @severity warning
 * @kinds kustomize.toolkit.fluxcd.io/Kustomization helm.toolkit.fluxcd.io/HelmRelease
 * @reads kustomize.toolkit.fluxcd.io/Kustomization helm.toolkit.fluxcd.io/HelmRelease
 * @alias chant:FLUX003
 * @fix unsafe Flux starts to apply what was waiting.
 * @checked-against Flux's helm-controller at commit 0f61a86 (after v1.6.0) and kustomize-controller at
 * commit 186fb3b (after v1.9.0)
 * @mend Correct the entry's `name` or `namespace`, or remove the entry.
 * @exempt When another repository holds the dependency, declare it under `elsewhere`.
 */
import { reportIfMissing } from "../../rule-helpers/flux-references";
import { FluxReference, Report, Resource } from "../../sdk";

export function check(dependent: Resource, report: Report): void {
  const dependencies = FluxReference.dependenciesOf(dependent);
  for (let i = 0; i < dependencies.length; i++) reportIfMissing(dependent, dependencies[i], "depends on", report);
}
