/**
 * Finds StatefulSets whose `serviceName` is no headless Service that selects their pods.
 *
 * That Service gives each pod a DNS name of its own, such as `db-0.db`. Without it the pods start,
 * but cannot count on finding each other by name.
 *
 * @severity info
 * @kinds apps/StatefulSet
 * @reads Service
 * @alias kube-score:statefulset-has-servicename
 * @mend Add a Service of that name with `clusterIP: None` and the pods' labels as its selector.
 * @exempt When nothing addresses the pods one by one.
 */
import { forTemplates } from "../../rule-helpers/added-labels";
import { isLiteral } from "../../rule-helpers/references";
import { isHeadless, podSelectorOf } from "../../rule-helpers/services";
import { Pod, quote, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const name = pod.resource.spec.get("serviceName");
  if (!isLiteral(name.text)) return;
  const matches = report.others.named("Service", pod.resource.namespace, name.text);
  const services = matches.few();
  if (!matches.isExhaustive()) return;
  const headless = services.filter((service) => isHeadless(service));
  for (let i = 0; i < headless.length; i++) {
    const selector = podSelectorOf(headless[i]);
    if (selector !== null && (!selector.isReadable() || forTemplates(selector).matches(pod.labels))) return;
  }

  const fault =
    services.length == 0 ? "was not found" : headless.length == 0 ? "is not headless" : "does not select the pods";
  report
    .add(name, `the StatefulSet's Service ${quote(name.text)} ${fault}`)
    .help("name a Service with clusterIP: None that selects the pods' labels");
}
