/**
 * Finds ServiceMonitors that match no Service.
 *
 * Prometheus then has no target to scrape, and so none to report as down. Monitors of the cluster's
 * own Services, and of those that an operator makes for a custom resource of the input, are skipped.
 *
 * @severity info
 * @kinds monitoring.coreos.com/ServiceMonitor
 * @reads Service any
 * @alias kube-linter:dangling-servicemonitor
 * @mend Select the labels of the Service itself, not those of its pods. If it is in another
 * namespace, list that under `namespaceSelector.matchNames`.
 * @exempt When a chart or an operator makes the Service, declare it under `elsewhere`.
 */
import { forTemplates } from "../../rule-helpers/added-labels";
import { namespacesWatchedBy } from "../../rule-helpers/monitors";
import { hasOperator, selectsByOperator } from "../../rule-helpers/operator-made-objects";
import { isLiteral, isSpecific } from "../../rule-helpers/references";
import { ANY_NAMESPACE, Report, Resource, Selector } from "../../sdk";

export function check(monitor: Resource, report: Report): void {
  const selector = Selector.of(monitor.spec.get("selector"));
  if (!isSpecific(selector) || selector.matchLabels.get("component").is("apiserver")) return;
  // Controllers put their pods' labels on the Services that they make, too.
  if (forTemplates(selector) !== selector && hasOperator(report.others)) return;

  const namespaces = namespacesWatchedBy(monitor);
  for (let i = 0; i < namespaces.length; i++) {
    const namespace = namespaces[i];
    if (namespace == "kube-system" || (namespace != ANY_NAMESPACE && !isLiteral(namespace))) return;
    if (!report.others.selectedBy("Service", namespace, selector).isAbsent()) return;
    if (selectsByOperator(namespace, selector, report.others)) return;
  }
  report
    .add(selector.node, "the ServiceMonitor's selector matches no Service that was found")
    .help("match the Service's own labels, and name its namespace in namespaceSelector");
}
