/**
 * Finds Applications whose source does not say what to deploy.
 *
 * Argo CD sets the condition `InvalidSpecError` and syncs nothing. It assumes neither the root of a
 * repository nor the newest version of a chart.
 *
 * @severity error
 * @kinds argoproj.io/Application argoproj.io/ApplicationSet
 * @checked-against Argo CD at commit 37ee009 (3.6.0 in development)
 * @mend Give each source `repoURL`, and either `path` (`.` for the root) or `chart` with `targetRevision`.
 * An entry of `sources` that only supplies value files needs `ref` instead.
 * @exempt For a base that an overlay completes.
 */
import { ArgoApplication, Node, Report } from "../../sdk";

export function check(application: ArgoApplication, report: Report): void {
  const spec = application.spec;
  if (application.isPatch() || spec.has("sourceHydrator")) return;
  if (!spec.has("source") && spec.get("sources").isEmpty()) {
    report.add(spec.get("source"), `${application.label} has no source`).help("add source or sources");
  }
  const sources = application.sources;
  for (let i = 0; i < sources.length; i++) checkSource(sources[i], application.hasSeveralSources(), report);
}

function checkSource(source: Node, isOneOfSeveral: bool, report: Report): void {
  const label = isOneOfSeveral ? `sources[${source.key}]` : "the source";
  const url = source.get("repoURL");
  const path = source.get("path");
  const chart = source.get("chart");
  const revision = source.get("targetRevision");
  if (url.isEmpty()) report.add(url, `${label} has no repoURL`).help("set it to the repository's URL");
  if (!chart.isEmpty() && revision.isEmpty()) {
    report.add(revision, `${label} has a chart but no targetRevision`).help("set it to the chart's version");
  }
  if (path.isEmpty() && chart.isEmpty() && (!isOneOfSeveral || source.get("ref").isEmpty())) {
    report
      .add(path, `${label} has no ${isOneOfSeveral ? "path, chart or ref" : "path or chart"}`)
      .help('set path to a folder, or to "." for the root, or name a chart');
  }
}
