/**
 * Finds Helm value files that are taken from a source which the Application does not have.
 *
 * In `sources`, a path of `helm.valueFiles` or `helm.fileParameters` that starts with `$name` is read from
 * the source with `ref: name`. If there is none, or it is a chart, Argo CD cannot render the Application,
 * even with `ignoreMissingValueFiles`.
 *
 * @severity error
 * @kinds argoproj.io/Application argoproj.io/ApplicationSet
 * @checked-against Argo CD at commit 37ee009 (3.6.0 in development)
 * @mend Add a Git source with that `ref`, written without the `$`, or correct the name.
 * @exempt For a base to whose `sources` an overlay adds.
 */
import { ArgoApplication, holdsVariable, quote, Report, select } from "../../sdk";

export function check(application: ArgoApplication, report: Report): void {
  if (!application.hasSeveralSources()) return;
  const sources = application.sources;
  const isChartByRef = new Map<string, bool>();
  for (let i = 0; i < sources.length; i++) {
    const ref = sources[i].get("ref").scalar;
    if (holdsVariable(ref)) return;
    if (ref != "") isChartByRef.set(ref, !sources[i].get("chart").isEmpty());
  }

  const spec = application.spec;
  const files = select(spec, "sources[].helm.valueFiles[]").concat(
    select(spec, "sources[].helm.fileParameters[].path"),
  );
  for (let i = 0; i < files.length; i++) {
    const first = files[i].text.split("/")[0];
    if (!first.startsWith("$") || holdsVariable(first)) continue;
    // Argo CD fills in its build environment where no source has such a ref.
    if (first.startsWith("$ARGOCD_")) continue;
    const ref = first.substring(1);
    if (!isChartByRef.has(ref)) {
      report
        .add(files[i], `the file ${files[i].shown} needs a source with the ref ${quote(ref)}, and there is none`)
        .help("give that ref to the source that holds the file");
    } else if (isChartByRef.get(ref)) {
      report
        .add(files[i], `the file ${files[i].shown} refers to a chart, from which Argo CD cannot read files`)
        .help("move the ref to a Git source that holds the file");
    }
  }
}
