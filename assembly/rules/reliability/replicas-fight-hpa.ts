/**
 * Finds workloads that set `replicas` although a HorizontalPodAutoscaler or a KEDA ScaledObject scales them.
 *
 * Each `kubectl apply` or GitOps sync puts the count back, which under load removes pods until the
 * autoscaler adds them again. Zero, which pauses an autoscaler, is taken to be on purpose.
 *
 * @severity warning
 * @scope files
 * @kinds apps/Deployment apps/StatefulSet apps/ReplicaSet ReplicationController argoproj.io/Rollout
 * @kinds apps.openshift.io/DeploymentConfig apps.kruise.io/CloneSet apps.kruise.io/StatefulSet
 * @reads autoscaling/HorizontalPodAutoscaler keda.sh/ScaledObject
 * @alias kube-score:deployment-targeted-by-hpa-does-not-have-replicas-configured
 * @fix unsafe The next `kubectl apply` may scale the workload to one replica for a moment.
 * @mend Remove `replicas`. For a running workload, first take it out of the last applied
 * configuration with `kubectl apply edit-last-applied`.
 * @exempt When the tool that deploys it is set to ignore the field.
 */
import { autoscalersOf } from "../../rule-helpers/autoscalers";
import { Patch, quote, Report, Resource } from "../../sdk";

export function check(workload: Resource, report: Report): void {
  const replicas = workload.spec.get("replicas");
  if (replicas.integerOr(0) <= 0) return;
  const autoscaler = autoscalersOf(workload, report.others).next();
  if (autoscaler === null) return;

  report
    .add(replicas, `replicas is ${replicas.scalar}, although the ${autoscaler.kind} ${quote(autoscaler.name)} sets it`)
    .help("remove replicas, and leave the count to the autoscaler")
    .identifiedBy()
    .unsafeFix(Patch.remove(replicas));
}
