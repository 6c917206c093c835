/**
 * Finds Services whose selector matches no pod.
 *
 * Kubernetes accepts such a Service and gives it no endpoints, so every connection to it fails.
 *
 * The finding is only informative where the pods may exist unseen: in `kube-system`, beside a custom
 * resource that may make pods, in a namespace to which the input deploys nothing while it does to
 * others, and where a StatefulSet's pods lack just one label, which a leader may give itself.
 *
 * @severity warning
 * @kinds Service
 * @reads workloads any
 * @alias kube-linter:dangling-service kube-score:service-targets-pod
 * @alias kubescape:C-0293
 * @mend Make the selector agree with the labels of the pod template, not with those of the Deployment,
 * and put both objects in one namespace.
 * @exempt When another tool deploys the pods, declare them under `elsewhere`. Exempt a Service that
 * stands for pods in another cluster of a mesh.
 */
import { forTemplates, selectsNoPod } from "../../rule-helpers/added-labels";
import { mayBeMadeByOperator } from "../../rule-helpers/operator-made-objects";
import { isSpecific } from "../../rule-helpers/references";
import { podSelectorOf } from "../../rule-helpers/services";
import { ANY_NAMESPACE, Others, Report, Resource, Selector, Severity } from "../../sdk";

const MOST_LABELS_TO_TRY = 10;

export function check(service: Resource, report: Report): void {
  const selector = podSelectorOf(service);
  const namespace = service.namespace;
  const others = report.others;
  if (selector === null || !isSpecific(selector) || !selectsNoPod(namespace, selector, others)) return;

  const finding = report.add(selector.node, "the Service's selector matches no pod that was found");
  const values = selector.matchLabels.entries().map<string>((label) => label.scalar);
  const mayBeMadeUnseen =
    mayBeMadeByOperator(service, values, others) ||
    (!report.isInputComplete() && isForeign(namespace, selector, others));
  if (mayBeMadeUnseen || mayAwaitLeaderLabel(namespace, selector, others)) {
    finding.atMost(Severity.Info).help("compare it with the pods' labels, unless something else makes or labels them");
  } else {
    finding.help('match the labels of a pod template, or declare the workload under "elsewhere"');
  }
}

/** This says whether the namespace's pods seem to be somebody else's to deploy. */
function isForeign(namespace: string, selector: Selector, others: Others): bool {
  if (namespace == "kube-system") return true;
  if (namespace == "" || others.supply.isCluster()) return false;
  if (deploysTo(namespace, others) || !deploysTo(ANY_NAMESPACE, others)) return false;
  // A match in another namespace points to a slip.
  return !others.podsSelectedBy(ANY_NAMESPACE, selector).isFound();
}

/** This counts only the workloads that name their namespace. */
function deploysTo(namespace: string, others: Others): bool {
  return others
    .withKey("any", namespace, (resource) => (resource.namespace != "" && resource.pods.length > 0 ? [""] : []), "")
    .isFound();
}

function mayAwaitLeaderLabel(namespace: string, selector: Selector, others: Others): bool {
  const labels = selector.matchLabels.entries();
  if (labels.length < 2 || labels.length > MOST_LABELS_TO_TRY) return false;
  for (let i = 0; i < labels.length; i++) {
    const pod = others.podsSelectedBy(namespace, forTemplates(selector, labels[i].key)).nextPod();
    if (pod !== null && pod.resource.kind == "StatefulSet" && !pod.labels.has(labels[i].key)) return true;
  }
  return false;
}
