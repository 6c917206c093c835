/**
 * Finds Ray clusters that set up GCS fault tolerance in both the old way and the new.
 *
 * `gcsFaultToleranceOptions` replaces two annotations, a start parameter and two variables of the
 * head. KubeRay refuses a cluster that keeps any of them beside it.
 *
 * @severity error
 * @kinds ray
 * @fix unsafe It removes `ray.io/ft-enabled: "true"`, after which KubeRay acts on a spec that it had refused.
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Move each old setting's value into `gcsFaultToleranceOptions`, and delete the old setting.
 * @exempt When your KubeRay is too old to know `gcsFaultToleranceOptions`, and so ignores it.
 */
import { Finding, Node, Patch, RayCluster, Report } from "../../sdk";

export function check(cluster: RayCluster, report: Report): void {
  if (!cluster.spec.get("gcsFaultToleranceOptions").isMap()) return;

  const enabled = cluster.annotations.get("ray.io/ft-enabled");
  if (!enabled.isEmpty()) {
    const finding = conflict(enabled, "the annotation ray.io/ft-enabled", report);
    finding.help("remove the annotation, since the options alone turn fault tolerance on");
    if (cluster.isAnnotatedFaultTolerant()) finding.unsafeFix(Patch.remove(enabled));
  }
  const storage = cluster.annotations.get("ray.io/external-storage-namespace");
  checkReplaced(storage, `the annotation ${storage.key}`, "externalStorageNamespace", report);
  const password = cluster.head.startParameters.get("redis-password");
  checkReplaced(password, "the head's rayStartParams.redis-password", "redisPassword", report);
  const head = cluster.head;
  checkReplaced(head.variable("REDIS_PASSWORD").get("name"), "the head's REDIS_PASSWORD", "redisPassword", report);
  checkReplaced(head.variable("RAY_REDIS_ADDRESS").get("name"), "the head's RAY_REDIS_ADDRESS", "redisAddress", report);
}

function checkReplaced(setting: Node, label: string, option: string, report: Report): void {
  if (!setting.isEmpty()) conflict(setting, label, report).help(`use gcsFaultToleranceOptions.${option} instead`);
}

function conflict(setting: Node, label: string, report: Report): Finding {
  return report.add(setting, `${label} is set together with gcsFaultToleranceOptions`);
}
