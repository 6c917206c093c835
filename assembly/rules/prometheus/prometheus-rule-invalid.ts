/**
 * Finds repeated groups in a PrometheusRule, and rules that are neither an alert nor a recording.
 *
 * A rule has `expr`, and one of `alert` and `record`. A recording has no `for`, `keep_firing_for` or
 * `annotations`. The operator's webhook refuses anything else. Without the webhook the operator drops the
 * whole PrometheusRule. The templates in labels and annotations are not checked.
 *
 * @severity error
 * @kinds monitoring.coreos.com/PrometheusRule
 * @checked-against Prometheus Operator v0.93.0
 * @mend Rename or merge the groups, or change the rule as the help says.
 * @exempt When a later step of your pipeline completes the rules.
 */

import { knownTexts } from "../../rule-helpers/operator-fields";
import { Fields } from "../../rule-helpers/validity/fields";
import { Report, Resource } from "../../sdk";
import { prometheusSeconds } from "../../text/durations";

export function check(resource: Resource, report: Report): void {
  const spec = Fields.of(resource, report).at("spec");
  spec.at("groups[]").mustHave("name");
  spec.mustNotRepeat("groups[].name");

  const rules = spec.at("groups[].rules[]");
  rules.mustHave("expr");
  rules.mustHaveExactlyOne("alert|record");
  const recordings = rules.where("record", "set").where("alert", "unset");
  recordings
    .at("for|keep_firing_for|annotations")
    .filter((field) => field.size > 0 || prometheusSeconds(field.text) > 0)
    .reject("only an alert can have", "remove it, or write alert in place of record");
  knownTexts(recordings.at("record"))
    .filter((name) => name.text.includes("{") || name.text.includes("}"))
    .reject("is no metric's name", "move the matchers to expr, and new labels to labels");
  spec
    .at("groups[].labels")
    .and(rules.at("labels"))
    .keys.filter((key) => key.is("__name__"))
    .reject("is reserved", "name the metric with record");
}
