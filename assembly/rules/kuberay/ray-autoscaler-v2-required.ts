/**
 * Finds worker groups that use a setting of autoscaler v2 without it.
 *
 * Only v2 knows a group's own `idleTimeoutSeconds` and `priority`. KubeRay refuses them unless the
 * manifest asks for v2, even where the version of Ray would choose it anyway.
 *
 * @severity error
 * @kinds ray
 * @fix unsafe It may switch the cluster to another autoscaler, which needs Ray 2.10 or later.
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Set `autoscalerOptions.version: v2`. With v1, `autoscalerOptions.idleTimeoutSeconds` sets one timeout for all groups.
 * @exempt When a mutating webhook or an overlay turns v2 on.
 */
import { Node, Patch, RayCluster, RayGroup, Report } from "../../sdk";

export function check(cluster: RayCluster, report: Report): void {
  const version = cluster.autoscalerVersion;
  if (version.is("v2") || cluster.hasAutoscalerV2VariableOn()) return;
  const isUndecided = !version.exists() && !cluster.autoscalerV2Variable.exists();
  const fix =
    isUndecided && cluster.spec.get("enableInTreeAutoscaling").isTrue() ? Patch.setString(version, "v2") : null;

  for (let i = 0; i < cluster.workers.length; i++) {
    const worker = cluster.workers[i];
    const timeout = worker.node.get("idleTimeoutSeconds");
    if (timeout.isInteger()) reportSetting(worker, timeout, fix, report);
    if (worker.hasPriority()) reportSetting(worker, worker.node.get("priority"), fix, report);
  }
}

function reportSetting(worker: RayGroup, setting: Node, fix: Patch | null, report: Report): void {
  const finding = report
    .add(setting, `${worker.label} sets ${setting.key}, which needs autoscaler v2`)
    .help(`set autoscalerOptions.version: v2, or remove ${setting.key}`);
  if (fix !== null) finding.unsafeFix(fix);
}
