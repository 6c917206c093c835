/**
 * Finds HelmReleases that follow the newest version of a repository's chart.
 *
 * Flux then upgrades to each new version as it is published, major ones too, with no commit to review or
 * revert. Charts from a GitRepository or Bucket ignore `version`, and are not checked.
 *
 * @severity warning
 * @kinds helm.toolkit.fluxcd.io/HelmRelease
 * @param {boolean} [exact=false] Also reports ranges, such as `1.x`.
 * @checked-against Flux's helm-controller at commit 0f61a86 (after v1.6.0)
 * @mend Set `chart.spec.version` to a version, or to a range within one major version.
 * @exempt For a test cluster that is meant to try every new version, or a base whose overlays set it.
 */
import { holdsVariable, isDigit, naturalNumber, Report, Resource, skipWhile } from "../../sdk";

export function check(release: Resource, report: Report): void {
  const chart = release.spec.get("chart", "spec");
  if (!chart.get("sourceRef", "kind").is("HelmRepository")) return;

  const version = chart.get("version");
  if (version.isEmpty() || version.is("*")) {
    report
      .add(version, "the HelmRelease takes the newest version of its chart")
      .help("set chart.spec.version to a version or a range")
      .grants("version", ["*"]);
  } else if (report.parameter("exact").isTrue() && version.isString() && isRange(version.text)) {
    report
      .add(version, `the chart version ${version.shown} is a range`)
      .help("set it to one version, such as 1.2.3")
      .grantsValueOf(version);
  }
}

/** A range is anything but `v1.2.3`, with or without the `v` and a suffix after `-` or `+`. */
function isRange(version: string): bool {
  if (holdsVariable(version)) return false;
  const start = version.startsWith("v") ? 1 : 0;
  const end = skipWhile(version, start, (code) => isDigit(code) || code == 0x2e);
  const numbers = version.substring(start, end).split(".");
  if (numbers.length != 3 || numbers.some((number) => naturalNumber(number) < 0)) return true;
  const suffix = version.substring(end);
  const isPlain = !suffix.includes(" ") && !suffix.includes("|") && !suffix.includes(",");
  return suffix != "" && !(isPlain && (suffix.startsWith("-") || suffix.startsWith("+")));
}
