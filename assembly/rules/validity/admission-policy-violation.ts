/**
 * Finds objects that a ValidatingAdmissionPolicy denies, or warns of.
 *
 * The policies are those that the object's set deploys, those that `--cluster` finds, and those whose files `policies`
 * or `--policy` name. A binding's `Deny` gives an error, `Warn` a warning and `Audit` an info finding. A policy that
 * would deny the pods of a workload, and not the workload itself, gives a warning. What files cannot tell, such as the
 * user, is listed as skipped.
 *
 * @severity error
 * @kinds any
 * @consults admissionregistration.k8s.io/v1/ValidatingAdmissionPolicy:cluster
 * @consults admissionregistration.k8s.io/v1/ValidatingAdmissionPolicyBinding:cluster Namespace
 * @scope files
 * @mend Change the object as the policy's message says, or narrow the policy's binding.
 * @exempt When a mutating webhook mends the object before the policy sees it. `--admission` honours no exemption.
 */
import { ADMISSION_GROUP, BoundPolicy } from "../../kubernetes/admission-policies";
import { isFragment } from "../../operators/pod-templates";
import { judgeRequest } from "../../rule-helpers/admission-policies/judge";
import { Request } from "../../rule-helpers/admission-policies/request";
import { isBuiltInOf } from "../../rule-helpers/validity/kinds";
import { ANY_NAMESPACE, Report, Resource } from "../../sdk";

const CONTROLLERS = "Deployment ReplicaSet StatefulSet DaemonSet ReplicationController Job CronJob";

export function check(resource: Resource, report: Report): void {
  const definitions = resource.definitions;
  if (definitions === null || !reachesPolicies(resource)) return;
  // These questions make `--cluster` read the cluster's policies.
  if (definitions.policies.hasCluster) {
    report.others.all(`${ADMISSION_GROUP}/ValidatingAdmissionPolicy`, ANY_NAMESPACE);
    report.others.all(`${ADMISSION_GROUP}/ValidatingAdmissionPolicyBinding`, ANY_NAMESPACE);
  }
  const policies = definitions.policies.inForceFor(resource.set);
  if (policies.length == 0 || resource.isUnused() || isFragment(resource)) return;
  const concerned = judgeRequest(new Request(resource, report), policies);
  if (definitions.policies.isAdmission || !isBuiltInOf(resource, CONTROLLERS) || resource.pods.length != 1) return;
  const forPods: BoundPolicy[] = [];
  for (let i = 0; i < policies.length; i++) {
    if (!concerned.includes(policies[i])) forPods.push(policies[i]);
  }
  judgeRequest(new Request(resource, report, resource.pods[0]), forPods);
}

/** No policy can stand in the way of its own repair, and Kustomize's own files never reach a cluster. */
function reachesPolicies(resource: Resource): bool {
  if (resource.group == ADMISSION_GROUP) return !resource.kind.includes("AdmissionPolicy");
  return resource.group != "kustomize.config.k8s.io" && !resource.annotations.has("config.kubernetes.io/local-config");
}
