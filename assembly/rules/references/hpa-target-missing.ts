/**
 * Finds autoscalers whose target does not exist.
 *
 * Kubernetes accepts the autoscaler, and the workload stays at its size under any load. The group of
 * `apiVersion` counts, as do the kind and the name. Beside a custom resource that may make
 * workloads, the finding is only informative.
 *
 * @severity warning
 * @kinds autoscaling/HorizontalPodAutoscaler keda.sh/ScaledObject
 * @reads apps/Deployment apps/StatefulSet apps/ReplicaSet ReplicationController any
 * @alias kube-linter:dangling-horizontalpodautoscaler kube-score:horizontalpodautoscaler-has-target
 * @alias kubescape:C-0300
 * @mend Give `scaleTargetRef` the `apiVersion`, `kind` and `name` of a workload in the same namespace.
 * @exempt When a chart or an operator makes the workload, declare it under `elsewhere`.
 */
import { targetKindOf } from "../../rule-helpers/autoscalers";
import { mayBeMadeByOperator } from "../../rule-helpers/operator-made-objects";
import { isLiteral } from "../../rule-helpers/references";
import { isOneOf, quote, Report, Resource, Severity } from "../../sdk";

const KINDS_READ_AT_ADMISSION = "apps/Deployment apps/StatefulSet apps/ReplicaSet ReplicationController";

export function check(autoscaler: Resource, report: Report): void {
  const name = autoscaler.spec.get("scaleTargetRef", "name");
  const kind = targetKindOf(autoscaler);
  if (!isLiteral(name.text) || !kind.split("/").every((part) => isLiteral(part))) return;
  // The author picks the kind, and must not learn from a warning which Secrets exist.
  if (report.others.supply.isCluster() && !isOneOf(kind, KINDS_READ_AT_ADMISSION)) return;
  if (!report.others.named(kind, autoscaler.namespace, name.text).isAbsent()) return;

  const finding = report
    .add(name, `the autoscaler scales the ${kind} ${quote(name.text)}, which was not found`)
    .help('correct the apiVersion, kind or name, or declare the workload under "elsewhere"');
  if (!kind.includes("/") && kind != "ReplicationController")
    finding.help("give the target's apiVersion, such as apps/v1");
  else if (mayBeMadeByOperator(autoscaler, [name.text], report.others)) finding.atMost(Severity.Info);
}
