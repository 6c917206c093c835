/**
 * Finds HelmReleases that have both `chart` and `chartRef`, or neither.
 *
 * The API server refuses such a release, and with it the Kustomization that applies it fails. A release
 * that also lacks the required `interval` is taken for a patch, which needs no chart.
 *
 * @severity error
 * @kinds helm.toolkit.fluxcd.io/HelmRelease
 * @checked-against Flux's helm-controller at commit 0f61a86 (after v1.6.0)
 * @mend Keep `chartRef` for an OCIRepository, HelmChart or ExternalArtifact, and `chart` for any other
 * source.
 * @exempt For a patch or base that is given its chart before it is applied.
 */
import { Report, Resource } from "../../sdk";

export function check(release: Resource, report: Report): void {
  const chart = release.spec.get("chart");
  const chartRef = release.spec.get("chartRef");
  if (chart.exists() && chartRef.exists()) {
    report.add(chartRef, "the HelmRelease has both chart and chartRef").help("remove one of them").identifiedBy();
  } else if (!chart.exists() && !chartRef.exists() && release.spec.has("interval")) {
    report.add(chart, "the HelmRelease has neither chart nor chartRef").help("name the chart in one of them");
  }
}
