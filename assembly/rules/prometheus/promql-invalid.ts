/**
 * Finds alerting and recording rules whose PromQL does not parse, or mixes up its types.
 *
 * The operator's webhook refuses the PrometheusRule. Without the webhook the operator drops it, with all
 * its other rules. What any release since Prometheus 2 takes passes, experimental functions included. An
 * expression with a variable outside its strings, or with more than 200 operators, is not judged. Beside a
 * resource of VictoriaMetrics, whose language allows more, the finding is only informative.
 *
 * @severity error
 * @kinds monitoring.coreos.com/PrometheusRule
 * @consults any
 * @scope files
 * @checked-against Prometheus 3.14, with the grammar and the type checker of its editor
 * @mend Correct the expression at the place that the message gives.
 * @exempt When the rules are for Loki or VictoriaMetrics.
 */
import { ANY_NAMESPACE, faultInQuery, Report, Resource, Severity, select } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const expressions = select(resource.spec, "groups[].rules[].expr");
  for (let i = 0; i < expressions.length; i++) {
    if (expressions[i].text == "") continue;
    const fault = faultInQuery(expressions[i].text);
    if (!fault.isMap()) continue;
    const place = `line ${fault.get("line").scalar}, column ${fault.get("column").scalar}`;
    const finding = report
      .add(expressions[i], `expr is not valid PromQL: ${fault.get("reason").text}`)
      .help(`correct the expression at its ${place}`);
    if (report.others.withKey("any", ANY_NAMESPACE, keyIfVictoriaMetrics, "").isFoundInAnySet())
      finding
        .atMost(Severity.Info)
        .help(`correct the expression at its ${place}, unless only VictoriaMetrics reads it`);
  }
}

function keyIfVictoriaMetrics(resource: Resource): string[] {
  return resource.is("operator.victoriametrics.com", "VMAlert") ? [""] : [];
}
