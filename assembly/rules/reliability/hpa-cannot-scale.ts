/**
 * Finds HorizontalPodAutoscalers whose minimum equals their maximum.
 *
 * The workload looks autoscaled, but its size never changes.
 *
 * @severity info
 * @kinds autoscaling/HorizontalPodAutoscaler
 * @alias polaris:hpaMaxAvailability
 * @mend Raise `maxReplicas`, or remove the autoscaler and set `replicas` on the workload.
 * @exempt When one overlay pins the size of a workload that scales elsewhere.
 */
import { replicaCount } from "../../rule-helpers/replicas";
import { Report, Resource } from "../../sdk";

export function check(autoscaler: Resource, report: Report): void {
  const fewest = replicaCount(autoscaler.spec.get("minReplicas"));
  const most = autoscaler.spec.get("maxReplicas");
  if (fewest < 0 || most.integerOr(-1) != fewest) return;

  report
    .add(most, `minReplicas and maxReplicas are both ${fewest}`)
    .help("raise maxReplicas or remove the autoscaler")
    .identifiedBy();
}
