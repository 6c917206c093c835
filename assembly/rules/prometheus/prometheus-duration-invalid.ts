/**
 * Finds durations in rules and monitors that Prometheus cannot read, and timeouts above their interval.
 *
 * A duration is a string of whole numbers, with the units y, w, d, h, m, s and ms in that order. The API
 * server refuses any other. It accepts a `scrapeTimeout` that is longer than the `interval`, and the
 * operator then drops the whole monitor.
 *
 * @severity error
 * @kinds monitoring.coreos.com/PrometheusRule monitoring.coreos.com/ServiceMonitor
 * monitoring.coreos.com/PodMonitor monitoring.coreos.com/Probe
 * @checked-against Prometheus Operator v0.93.0
 * @mend Write `1h30m` for `1.5h`, and `5m` for `5min`. Keep the timeout within the interval.
 * @exempt When a later step of your pipeline fills in the durations.
 */
import { hasVariable } from "../../kubernetes/substitution";
import { Fields } from "../../rule-helpers/validity/fields";
import { Report, Resource } from "../../sdk";
import { prometheusSeconds } from "../../text/durations";

export function check(resource: Resource, report: Report): void {
  const spec = Fields.of(resource, report).at("spec");
  const scrapes = resource.kind == "Probe" ? spec : spec.at("endpoints[]|podMetricsEndpoints[]");
  scrapes
    .at("interval|scrapeTimeout")
    .and(spec.at("groups[].interval|query_offset"))
    .and(spec.at("groups[].rules[].for|keep_firing_for"))
    .filter((duration) => isNaN(prometheusSeconds(duration.text)) && !hasVariable(duration.text))
    .reject("is no duration", "write a string of whole numbers with units, such as 30s or 1h30m");
  scrapes
    .filter(
      (scrape) => prometheusSeconds(scrape.get("scrapeTimeout").text) > prometheusSeconds(scrape.get("interval").text),
    )
    .at("scrapeTimeout")
    .reject("is longer than the interval", "lower it, or raise the interval");
}
