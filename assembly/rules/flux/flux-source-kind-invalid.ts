/**
 * Finds references to a kind of source that the field does not take.
 *
 * The API server refuses the object. A HelmRelease takes an OCIRepository only in `chartRef`, and a
 * HelmRepository only in `chart.spec.sourceRef`.
 *
 * @severity error
 * @kinds kustomize.toolkit.fluxcd.io/Kustomization helm.toolkit.fluxcd.io/HelmRelease
 * @checked-against Flux's helm-controller at commit 0f61a86 (after v1.6.0) and kustomize-controller at
 * commit 186fb3b (after v1.9.0)
 * @mend Correct `kind`, or move the reference to the field that takes it.
 * @exempt When your Flux is newer than this rule, and takes the kind.
 */
import { FluxReference, holdsVariable, inWords, isOneOf, quote, Report, Resource } from "../../sdk";

export function check(referrer: Resource, report: Report): void {
  const sources = FluxReference.sourcesOf(referrer);
  for (let i = 0; i < sources.length; i++) {
    const source = sources[i];
    if (source.kind == "" || holdsVariable(source.kind) || isOneOf(source.kind, source.allowedKinds)) continue;
    const other = sources[sources.length - 1 - i];
    const otherField = other.node.key == "chartRef" ? "chartRef" : "chart.spec.sourceRef";
    report
      .add(source.node.get("kind"), `a ${referrer.kind}'s ${source.node.key} cannot be of kind ${quote(source.kind)}`)
      .help(
        isOneOf(source.kind, other.allowedKinds)
          ? `refer to it in ${otherField} instead`
          : `use ${inWords(source.allowedKinds.split(" "), "or")}`,
      );
  }
}
