/**
 * Finds environment variables in NATS chart values that are numbers, booleans or lists.
 *
 * The chart takes a string, or a map such as `valueFrom`, and fails to render on anything else. In a
 * container that these values leave turned off, the finding is a warning. The rule reads the same values
 * as `nats-merge-misplaced`.
 *
 * @severity error
 * @kinds helm.toolkit.fluxcd.io/HelmRelease argoproj.io/Application argoproj.io/ApplicationSet
 * @fix unsafe A release that failed to render starts to install.
 * @checked-against The NATS chart 2.14.2, at commit 957650f
 * @mend Put the value in quotes.
 * @exempt When your chart named `nats` is another one.
 */
import { quotingFix } from "../../schema/fixes";
import { isNatsTemplate, NatsValues, namesSecret, Report, Severity, spell } from "../../sdk";

export function check(values: NatsValues, report: Report): void {
  const containers = ["container", "reloader", "promExporter", "natsBox.container"];
  for (let i = 0; i < containers.length; i++) checkContainer(values, containers[i], report);
}

function checkContainer(values: NatsValues, part: string, report: Report): void {
  const variables = values.get(part).get("env").entries();
  for (let i = 0; i < variables.length; i++) {
    const value = variables[i];
    const type = value.isNumber() ? "number" : value.isBool() ? "boolean" : value.isList() ? "list" : "";
    const path = `${part}.env.${spell(value.key)}`;
    if (type == "" || isNatsTemplate(value) || values.isOverridden(path)) continue;
    const finding = report
      .add(values.placeOf(value), `${path} is a ${type}, but the chart takes only a string or a map`)
      .help(value.isList() ? "write it as one string" : "put it in quotes")
      .identifiedBy(path);
    if (!values.enables(part)) finding.atMost(Severity.Warning);
    // A report prints the patch, and with it the value.
    if (values.isText() || namesSecret(value.key)) continue;
    const fix = quotingFix(value);
    if (fix !== null) finding.unsafeFix(fix);
  }
}
