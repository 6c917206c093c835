/**
 * Finds Ray node labels that KubeRay refuses.
 *
 * The operator puts a group's `labels` on its pods as well as on its Ray nodes, so they must be valid
 * Kubernetes labels. It builds the start parameter `labels` itself, and refuses a cluster that sets it.
 *
 * @severity error
 * @kinds ray
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Put the labels in the group's `labels`. A value, and a key after its optional `domain/`, is at
 * most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end.
 * @exempt When your KubeRay is too old to know a group's `labels`, so that the parameter is the only way.
 */
import { isLabelKey, isLabelValue } from "../../kubernetes/label-syntax";
import { quote, RayCluster, RayGroup, Report } from "../../sdk";

const SYNTAX = "use at most 63 letters, digits, hyphens, underscores and dots, with a letter or digit at each end";

export function check(cluster: RayCluster, report: Report): void {
  const groups = cluster.groups;
  for (let i = 0; i < groups.length; i++) checkGroup(groups[i], report);
}

function checkGroup(group: RayGroup, report: Report): void {
  const parameter = group.startParameters.get("labels");
  if (parameter.exists()) {
    report.add(parameter, `${group.label} sets rayStartParams.labels`).help("move them into the group's labels");
  }
  const labels = group.node.get("labels").entries();
  for (let i = 0; i < labels.length; i++) {
    const label = labels[i];
    if (!label.exists()) continue;
    if (!isLabelKey(label.key)) {
      report.add(label, `${group.label} has the invalid label key ${quote(label.key)}`).help(SYNTAX);
    } else if (!isLabelValue(label.text)) {
      report
        .add(label, `${group.label} gives the label ${quote(label.key)} the invalid value ${label.shown}`)
        .help(SYNTAX);
    }
  }
}
