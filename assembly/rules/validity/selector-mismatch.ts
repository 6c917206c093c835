/**
 * Finds workloads whose selector is empty or does not match the labels of their own pod template.
 *
 * The controller could not find the pods that it makes, so the API server rejects the object.
 *
 * @severity error
 * @kinds apps/Deployment apps/StatefulSet apps/DaemonSet apps/ReplicaSet
 * @alias chant:WK8101 kube-linter:mismatching-selector
 * @alias kube-score:deployment-pod-selector-labels-match-template-metadata-labels
 * @alias kube-score:statefulset-pod-selector-labels-match-template-metadata-labels
 * @mend Give the template every label that the selector asks for. The selector of a live workload
 * cannot change, so mend the labels where you can.
 * @exempt For a fragment that a later step completes. It is better to check what that step writes.
 */
import { Node, quote, Report, Resource, Selector } from "../../sdk";

export function check(workload: Resource, report: Report): void {
  const template = workload.spec.get("template");
  const labels = template.get("metadata", "labels");
  if (!template.isMap() || (labels.exists() && !labels.isMap())) return;

  const selector = Selector.of(workload.spec.get("selector"));
  if (!selector.node.exists()) {
    // The beta versions took the selector from the labels, and a patch may leave it out.
    if (workload.apiVersion != "apps/v1" || !isWhole(template)) return;
    report
      .add(selector.node, `the ${workload.kind} has no selector`)
      .help("set selector.matchLabels to the template's labels");
    return;
  }
  if (!selector.isReadable()) return;
  if (selector.isEmpty()) {
    report
      .add(selector.node, "the selector has neither matchLabels nor matchExpressions")
      .help("set selector.matchLabels to the template's labels");
    return;
  }
  const unmet = selector.firstUnmet(labels);
  if (unmet === null) return;

  const isExpression = unmet.parent === selector.matchExpressions;
  const key = isExpression ? unmet.get("key").text : unmet.key;
  const wanted = isExpression
    ? `tests ${quote(key)} with ${unmet.get("operator").text}`
    : `needs ${quote(key)} to be ${unmet.shown}`;
  report
    .add(unmet, `the selector ${wanted}, but the template ${describeLabel(labels.get(key))}`)
    .help("make the template's labels match the selector");
}

function isWhole(template: Node): bool {
  const containers = template.get("spec", "containers").items();
  return (
    template.get("metadata", "labels").size > 0 &&
    containers.length > 0 &&
    containers.every((container) => container.has("image"))
  );
}

function describeLabel(label: Node): string {
  return label.isWritten() ? `has ${label.shown}` : "lacks that label";
}
