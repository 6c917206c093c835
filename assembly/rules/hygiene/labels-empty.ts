/**
 * Finds objects without labels.
 *
 * Labels are how people and tools find the objects of one application, to list, bill or delete them.
 * Those that the API server adds by itself do not count.
 *
 * @severity off
 * @kinds any
 * @alias chant:WK8102
 * @alias kubescape:C-0076
 * @mend Add labels such as `app.kubernetes.io/name` and `app.kubernetes.io/part-of`.
 * @exempt For objects that a controller makes, or that get their labels when they are deployed.
 */
import { isOneOf, Node, Report, Resource } from "../../sdk";

const ADDED_BY_SERVER =
  "kubernetes.io/metadata.name controller-uid job-name batch.kubernetes.io/controller-uid batch.kubernetes.io/job-name";

export function check(resource: Resource, report: Report): void {
  const labels = resource.labels;
  if ((labels.exists() && !labels.isMap()) || hasOwnLabel(labels)) return;
  const takesTemplateLabels = resource.is("batch", "Job") || resource.is("", "ReplicationController");
  if (takesTemplateLabels && hasOwnLabel(resource.spec.get("template", "metadata", "labels"))) return;

  report.add(labels, "the object has no labels").help("add a label such as app.kubernetes.io/name").identifiedBy();
}

function hasOwnLabel(labels: Node): bool {
  return labels.entries().some((label) => !isOneOf(label.key, ADDED_BY_SERVER));
}
