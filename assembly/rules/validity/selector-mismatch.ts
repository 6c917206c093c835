/**
 * Finds workloads whose selector is empty or does not match the labels of their own pod template.
 *
 * The controller could not find the pods that it makes, so the API server rejects the object.
 *
 * @severity error
 * @kinds apps/Deployment apps/StatefulSet apps/DaemonSet apps/ReplicaSet ReplicationController
 * @kinds apps.openshift.io/DeploymentConfig
 * @scope unvalidated
 * @alias chant:WK8101 kube-linter:mismatching-selector
 * @alias kube-score:deployment-pod-selector-labels-match-template-metadata-labels
 * @alias kube-score:statefulset-pod-selector-labels-match-template-metadata-labels
 * @alias kubescape:C-0296
 * @mend Give the template every label that the selector asks for. The selector of a live workload
 * cannot change, so mend the labels where you can.
 * @exempt For a fragment that a later step completes. It is better to check what that step writes.
 */

import { NodeFlag } from "../../document/node";
import { isLabelKey, isLabelValue } from "../../kubernetes/label-syntax";
import { isFragment } from "../../operators/pod-templates";
import { Node, quote, Report, Resource, Selector } from "../../sdk";

export function check(workload: Resource, report: Report): void {
  const template = workload.spec.get("template");
  const labels = template.get("metadata", "labels");
  if (!template.isMap() || !areWellFormed(labels)) return;

  const node = workload.spec.get("selector");
  const isPlain = workload.kind == "ReplicationController" || workload.kind == "DeploymentConfig";
  const selector = isPlain ? Selector.ofLabels(node) : Selector.of(node);
  if (!node.exists() || (isPlain && node.isEmpty())) {
    // OpenShift fills in the selector of a DeploymentConfig.
    if (workload.kind == "DeploymentConfig") return;
    // A ReplicationController, like the beta versions of the others, takes its selector from the labels.
    if (isPlain ? labels.size > 0 : workload.apiVersion != "apps/v1" || isFragment(workload)) return;
    report
      .add(node, `the ${workload.kind} has no selector`)
      .help(isPlain ? "give the template labels" : "set selector.matchLabels to the template's labels")
      .lacking(isPlain ? labels.parent! : workload.spec, isPlain ? "labels" : "selector");
    return;
  }
  if (!selector.isReadable() || !areWellFormed(selector.matchLabels)) return;
  if (selector.isEmpty()) {
    report
      .add(selector.node, "the selector has neither matchLabels nor matchExpressions")
      .help("set selector.matchLabels to the template's labels")
      .lacking(node, "matchLabels|matchExpressions");
    return;
  }
  const unmet = selector.firstUnmet(labels);
  if (unmet === null) return;

  const isExpression = unmet.parent === selector.matchExpressions;
  const key = isExpression ? unmet.get("key").text : unmet.key;
  const wanted = isExpression
    ? `tests ${quote(key)} with ${unmet.get("operator").text}`
    : `needs ${quote(key)} to be ${unmet.shown}`;
  const finding = report
    .add(unmet, `the selector ${wanted}, but the template ${describeLabel(labels.get(key))}`)
    .help("make the template's labels match the selector");
  if (!labels.get(key).isWritten()) finding.lacking(labels, key);
}

/** If they are not, that is the fault, and other rules report it. */
function areWellFormed(labels: Node): bool {
  if (!labels.exists()) return !labels.hasFlag(NodeFlag.Unreadable);
  return (
    labels.isMap() &&
    labels
      .entries()
      .every((label) => isLabelKey(label.key) && (!label.exists() || (label.isString() && isLabelValue(label.text))))
  );
}

function describeLabel(label: Node): string {
  return label.isWritten() ? `has ${label.shown}` : "lacks that label";
}
