/**
 * Finds workloads with several replicas and nothing that keeps them apart.
 *
 * The scheduler spreads them only where that is convenient, so one node's failure may take them all.
 * An anti-affinity or a spread constraint counts if it selects the workload's own pods, and so does a host port.
 * An autoscaler's minimum counts in place of `replicas`.
 *
 * @severity info
 * @kinds apps/Deployment apps/StatefulSet apps/ReplicaSet ReplicationController argoproj.io/Rollout
 * @kinds apps.openshift.io/DeploymentConfig apps.kruise.io/CloneSet apps.kruise.io/StatefulSet
 * @consults autoscaling/HorizontalPodAutoscaler
 * @alias kube-linter:no-anti-affinity kube-score:deployment-has-host-podantiaffinity
 * @alias kube-score:statefulset-has-host-podantiaffinity polaris:topologySpreadConstraint
 * @mend Add a `topologySpreadConstraints` entry for `kubernetes.io/hostname` that selects the pods' own labels.
 * @exempt Where the scheduler has strict default constraints, or the replicas are there only for throughput.
 */
import { autoscalersOf, fewestReplicas } from "../../rule-helpers/autoscalers";
import { replicaCount } from "../../rule-helpers/replicas";
import { Node, Pod, Report, Selector, select } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const count = fewestReplicas(pod.resource, autoscalersOf(pod.resource, report.others));
  if (count <= 1 || takesHostPort(pod)) return;

  const antiAffinity = pod.spec.get("affinity", "podAntiAffinity");
  const terms = select(pod.spec, "topologySpreadConstraints[]")
    .concat(select(antiAffinity, "requiredDuringSchedulingIgnoredDuringExecution[]"))
    .concat(select(antiAffinity, "preferredDuringSchedulingIgnoredDuringExecution[].podAffinityTerm"));
  for (let i = 0; i < terms.length; i++) {
    if (selectsOwnPods(terms[i], pod)) return;
  }
  const replicas = pod.resource.spec.get("replicas");
  const finding = report
    .add(replicas, `nothing keeps the ${count} replicas on different nodes`)
    .help("add topologySpreadConstraints or a podAntiAffinity that selects the pods' own labels")
    .identifiedBy();
  if (replicaCount(replicas) <= 1) finding.fromOthers();
}

function selectsOwnPods(term: Node, pod: Pod): bool {
  if (!Selector.of(term.get("labelSelector")).matches(pod.labels)) return false;
  const namespaces = term.get("namespaces");
  const own = pod.resource.namespace;
  return namespaces.size == 0 || own == "" || namespaces.includes(own) || term.has("namespaceSelector");
}

/** Two pods with the same host port never share a node. */
function takesHostPort(pod: Pod): bool {
  const ports = select(pod.spec, "containers[].ports[]");
  return pod.spec.get("hostNetwork").isTrue()
    ? ports.length > 0
    : ports.some((port) => port.get("hostPort").number > 0);
}
