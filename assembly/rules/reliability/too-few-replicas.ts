/**
 * Finds Deployments, and minimums of autoscalers, with too few replicas to lose one.
 *
 * A lone replica is down whenever its node is drained or fails. An unset count is 1. Zero is taken
 * to be on purpose.
 *
 * @severity off
 * @kinds apps/Deployment apps.openshift.io/DeploymentConfig autoscaling/HorizontalPodAutoscaler
 * @alias chant:WK8302 kube-linter:minimum-three-replicas kube-linter:hpa-minimum-three-replicas
 * @alias kube-score:deployment-replicas kube-score:horizontalpodautoscaler-replicas
 * @alias polaris:deploymentMissingReplicas polaris:hpaMinAvailability
 * @param {integer} [min=2] The fewest replicas that pass.
 * @mend Raise `replicas`, or the autoscaler's `minReplicas`.
 * @exempt For programs that must run alone or may be down for a while, and for a Deployment whose
 * replicas an autoscaler sets.
 */
import { replicaCount } from "../../checks/replicas";
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const field = resource.spec.get(resource.kind == "HorizontalPodAutoscaler" ? "minReplicas" : "replicas");
  const count = replicaCount(field);
  const fewest = report.parameter("min").integerOr(0);
  if (count <= 0 || count >= fewest) return;

  report.add(field, `${field.key} is ${count}, below the minimum of ${fewest}`).help(`set it to ${fewest} or more`);
}
