/**
 * Finds pods that run as their namespace's `default` service account.
 *
 * Every pod that names no account shares that one, so a permission granted for one goes to them all.
 *
 * @severity off
 * @alias kube-linter:default-service-account
 * @mend Create a ServiceAccount for the workload, and name it in `serviceAccountName`.
 * @exempt For pods that mount no token, and where an operator chooses the account.
 */
import { Pod, RayCluster, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const name = pod.spec.get("serviceAccountName");
  const oldName = pod.spec.get("serviceAccount");
  const account = name.isEmpty() && !oldName.isEmpty() ? oldName : name;
  if (account.isEmpty() ? isAutoscalingRayHead(pod) : !account.is("default")) return;

  report
    .add(account, `${pod.label} uses the default service account`)
    .help("set serviceAccountName to an account of its own")
    .grants("serviceAccount", ["default"]);
}

/** KubeRay makes an account for such a head. */
function isAutoscalingRayHead(pod: Pod): bool {
  if (pod.resource.group != "ray.io") return false;
  const clusters = RayCluster.allIn(pod.resource);
  return (
    clusters.length > 0 &&
    clusters[0].head.podSpec === pod.spec &&
    clusters[0].spec.get("enableInTreeAutoscaling").isTrue()
  );
}
