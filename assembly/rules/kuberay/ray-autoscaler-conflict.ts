/**
 * Finds settings that contradict a Ray cluster's autoscaler.
 *
 * KubeRay refuses autoscaler v2 where autoscaling is off, a version that is chosen in two places, a
 * suspended group under the autoscaler, and pods that restart under v2, which replaces them instead.
 *
 * @severity error
 * @kinds ray
 * @fix unsafe Failed pods are replaced rather than restarted, and KubeRay acts on a spec that it had refused.
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Choose the version with `autoscalerOptions.version` alone, and leave `restartPolicy` out. To
 * empty a group under the autoscaler, set its `minReplicas` and `maxReplicas` to 0.
 * @exempt When your KubeRay is older than 1.4, and ignores `autoscalerOptions.version`.
 */
import { checkNeverRestarts } from "../../rule-helpers/ray-restart-policy";
import { Patch, RayCluster, Report } from "../../sdk";

export function check(cluster: RayCluster, report: Report): void {
  const autoscaling = cluster.spec.get("enableInTreeAutoscaling");
  if (autoscaling.isTrue()) {
    checkVersionChosenOnce(cluster, report);
    checkGroups(cluster, report);
  } else if (cluster.hasAutoscalerV2VariableOn() && (autoscaling.isFalse() || !autoscaling.exists())) {
    report
      .add(
        cluster.autoscalerV2Variable.get("name"),
        "the head turns on RAY_enable_autoscaler_v2, but autoscaling is off",
      )
      .help("set enableInTreeAutoscaling: true, or remove the variable");
  }
}

function checkVersionChosenOnce(cluster: RayCluster, report: Report): void {
  const version = cluster.autoscalerVersion;
  const variable = cluster.autoscalerV2Variable;
  if (!version.exists() || !variable.exists()) return;
  const finding = report
    .add(variable.get("name"), "the head's RAY_enable_autoscaler_v2 is set together with autoscalerOptions.version")
    .help("remove the variable");
  const bothAgree = variable.has("value") && cluster.hasAutoscalerV2VariableOn() == version.is("v2");
  if (bothAgree) finding.unsafeFix(Patch.remove(variable));
}

function checkGroups(cluster: RayCluster, report: Report): void {
  const groups = cluster.groups;
  for (let i = 0; i < groups.length; i++) {
    if (cluster.autoscalerVersion.is("v2")) checkNeverRestarts(groups[i], "autoscaler v2", report);
    const suspend = groups[i].node.get("suspend");
    if (groups[i].isHead || !suspend.isTrue()) continue;
    report
      .add(suspend, `${groups[i].label} is suspended, which autoscaling does not allow`)
      .help("remove suspend, and set minReplicas and maxReplicas to 0 to empty the group");
  }
}
