/**
 * Finds Kustomizations and HelmReleases whose source does not exist where they look for it.
 *
 * A reference without `namespace` means the referrer's own namespace: not `flux-system`, and not its
 * `targetNamespace`. Flux accepts the object and retries for ever, with nothing installed.
 *
 * The GitRepository `flux-system` that bootstrapping makes is assumed, and so is an ExternalArtifact that
 * an ArtifactGenerator lists. A name with `${VAR}` in it may be any name. A source in the wrong namespace
 * is only a warning if another Kustomization's `targetNamespace` could move it, and has not been applied.
 *
 * @severity error if complete
 * @kinds kustomize.toolkit.fluxcd.io/Kustomization helm.toolkit.fluxcd.io/HelmRelease
 * @reads source.toolkit.fluxcd.io/GitRepository source.toolkit.fluxcd.io/OCIRepository
 * source.toolkit.fluxcd.io/HelmRepository source.toolkit.fluxcd.io/HelmChart
 * source.toolkit.fluxcd.io/Bucket source.toolkit.fluxcd.io/ExternalArtifact
 * source.extensions.fluxcd.io/ArtifactGenerator kustomize.toolkit.fluxcd.io/Kustomization
 * @alias chant:FLUX002
 * @fix unsafe Flux starts to install from that source, or refuses it under `--no-cross-namespace-refs`.
 * @checked-against Flux's helm-controller at commit 0f61a86 (after v1.6.0), kustomize-controller at commit
 * 186fb3b (after v1.9.0) and source-watcher at commit 825fa15 (after v2.2.0)
 * @mend Give the reference the source's `namespace`, or add the source beside its user.
 * @exempt When another repository holds the source, declare it under `elsewhere`.
 */
import { reportIfMissing } from "../../rule-helpers/flux-references";
import { FluxReference, Others, Report, Resource } from "../../sdk";

const GENERATOR = "source.extensions.fluxcd.io/ArtifactGenerator";
const ANY_NAME = "*";

export function check(referrer: Resource, report: Report): void {
  const sources = FluxReference.sourcesOf(referrer);
  for (let i = 0; i < sources.length; i++) {
    if (!mayBeGenerated(sources[i], report.others)) reportIfMissing(referrer, sources[i], "uses", report);
  }
}

function mayBeGenerated(source: FluxReference, others: Others): bool {
  if (source.kind != "ExternalArtifact") return false;
  return (
    !others.withKey(GENERATOR, source.namespace, artifactNames, source.name).isAbsent() ||
    !others.withKey(GENERATOR, source.namespace, artifactNames, ANY_NAME).isAbsent()
  );
}

/** With `pathPattern`, a name such as `{app}` is filled in from the folders of a repository. */
function artifactNames(generator: Resource): string[] {
  return generator.spec
    .get("artifacts")
    .items()
    .map<string>((artifact) => (artifact.get("name").text.includes("{") ? ANY_NAME : artifact.get("name").text));
}
