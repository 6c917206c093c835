/**
 * Finds pods that use a service account which does not exist.
 *
 * The API server refuses such a pod. For a Deployment the only sign is an event on its ReplicaSet,
 * while `kubectl apply` succeeds.
 *
 * @severity warning
 * @reads ServiceAccount
 * @alias kube-linter:non-existent-service-account
 * @alias kubescape:C-0307
 * @mend Add the ServiceAccount in the pod's namespace, or correct the name.
 * @exempt When another tool creates the account, declare it under `elsewhere`.
 */
import { isLiteral } from "../../rule-helpers/references";
import { Pod, quote, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const account = pod.serviceAccount;
  const name = account.text;
  if (!isLiteral(name) || name == "default") return;
  if (!report.others.named("ServiceAccount", pod.resource.namespace, name).isAbsent()) return;

  report
    .add(account, `${pod.label} uses the service account ${quote(name)}, which was not found`)
    .help('add the ServiceAccount, or declare it under "elsewhere"');
}
