/**
 * Finds GitRepositories that do not say what to check out.
 *
 * Flux then takes the branch `master`, whatever the repository's default is. That branch is often
 * absent or stale.
 *
 * @severity warning
 * @kinds source.toolkit.fluxcd.io/GitRepository
 * @alias chant:FLUX001
 * @checked-against Flux's source-controller at commit 39b711b (after v1.9.0)
 * @mend Set one of `branch`, `tag`, `semver`, `name` or `commit` in `spec.ref`.
 * @exempt When an overlay supplies the ref. If you do mean `master`, write it out.
 */
import { isOneOf, Report, Resource } from "../../sdk";

export function check(repository: Resource, report: Report): void {
  const ref = repository.spec.get("ref");
  if (ref.exists() && !ref.isMap()) return;
  if (ref.entries().some((field) => isOneOf(field.key, "branch tag semver name commit") && !field.isEmpty())) return;

  report
    .add(ref, 'the GitRepository names no ref, so Flux uses the branch "master"')
    .help("set ref.branch, ref.tag, ref.semver, ref.name or ref.commit")
    .identifiedBy();
}
