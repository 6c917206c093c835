/**
 * Finds OCIRepositories that follow the tag `latest`.
 *
 * Whatever is pushed there is deployed, with no commit to review or revert. Flux takes `digest` first,
 * then `semver`, then `tag`, and `latest` if there is none. An object without `url` is taken for a patch.
 *
 * @severity warning
 * @kinds source.toolkit.fluxcd.io/OCIRepository
 * @checked-against Flux's source-controller at commit 39b711b (after v1.9.0)
 * @mend Set `ref.digest`, `ref.semver`, or a `ref.tag` that names a version.
 * @exempt When your own pipeline releases by pushing to `latest`, and `verify` checks its signature.
 */
import { Report, Resource } from "../../sdk";

export function check(repository: Resource, report: Report): void {
  const ref = repository.spec.get("ref");
  const tag = ref.get("tag");
  if (!repository.spec.has("url") || !ref.get("digest").isEmpty() || !ref.get("semver").isEmpty()) return;
  if (!tag.isEmpty() && !tag.is("latest")) return;

  report
    .add(tag, 'the OCIRepository follows the moving tag "latest"')
    .help("set ref.digest, ref.semver, or a version in ref.tag")
    .identifiedBy();
}
