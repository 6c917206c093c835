/**
 * Finds Deployments, and minimums of autoscalers, with too few replicas to lose one.
 *
 * A lone replica is down whenever its node is drained or fails. An unset count is 1. Zero is taken
 * to be on purpose. Where a HorizontalPodAutoscaler or a KEDA ScaledObject scales a Deployment, its
 * minimum is judged in place of `replicas`.
 *
 * @severity off
 * @kinds apps/Deployment apps.openshift.io/DeploymentConfig autoscaling/HorizontalPodAutoscaler keda.sh/ScaledObject
 * @consults autoscaling/HorizontalPodAutoscaler
 * @alias chant:WK8302 kube-linter:minimum-three-replicas kube-linter:hpa-minimum-three-replicas
 * @alias kube-score:deployment-replicas kube-score:horizontalpodautoscaler-replicas
 * @alias polaris:deploymentMissingReplicas polaris:hpaMinAvailability
 * @param {integer} [min=2] The fewest replicas that pass.
 * @needs min>1
 * @scale apps/Deployment apps.openshift.io/DeploymentConfig below min
 * @mend Raise `replicas`, or the autoscaler's `minReplicas`.
 * @exempt For programs that must run alone or may be down for a while.
 */
import { autoscalersOf, minimumOf } from "../../rule-helpers/autoscalers";
import { replicaCount } from "../../rule-helpers/replicas";
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const isAutoscaler = resource.group == "autoscaling" || resource.group == "keda.sh";
  const field = isAutoscaler ? minimumOf(resource) : resource.spec.get("replicas");
  // KEDA's minimum is zero unless it is set.
  if (resource.group == "keda.sh" && !field.exists()) return;
  const count = replicaCount(field);
  const fewest = report.parameter("min").integerOr(0);
  if (count <= 0 || count >= fewest) return;
  if (!isAutoscaler && autoscalersOf(resource, report.others).isFoundInAnySet()) return;

  report
    .add(field, `${field.key} is ${count}, below the minimum of ${fewest}`)
    .help(`set it to ${fewest} or more`)
    .measuring(-(<f64>count));
}
