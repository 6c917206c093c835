/**
 * Finds Applications that have `source` beside `sources`.
 *
 * Argo CD reads only `sources` and does not say so, so a change to `source` has no effect.
 *
 * @severity warning
 * @kinds argoproj.io/Application argoproj.io/ApplicationSet
 * @checked-against Argo CD at commit 37ee009 (3.6.0 in development)
 * @mend Move `source` into the list if it should be deployed, and otherwise remove it.
 * @exempt While another tool that reads only `source` still needs it.
 */
import { ArgoApplication, Report } from "../../sdk";

export function check(application: ArgoApplication, report: Report): void {
  const source = application.spec.get("source");
  if (source.isEmpty() || !application.hasSeveralSources()) return;

  report
    .add(source, `${application.label} has sources, so Argo CD ignores its source`)
    .help("move it into sources, or remove it")
    .identifiedBy();
}
