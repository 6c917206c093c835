/**
 * Finds pods and containers that ask for group 0.
 *
 * That group can read and write many of root's files, in the image and in whatever is mounted from the node. Pods
 * with `hostUsers: false` share no IDs with the node, and are skipped.
 *
 * @severity off
 * @alias trivy:KSV-0116
 * @yields-to low-user-id
 * @mend Set `runAsGroup`, `fsGroup` and `supplementalGroups` to other groups.
 * @exempt For images that are built for OpenShift, whose files belong to group 0 so that any user can run them.
 */
import { securityContextsOf } from "../../rule-helpers/pod-security-contexts";
import { Node, Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  if (pod.spec.get("hostUsers").isFalse()) return;
  const contexts = securityContextsOf(pod);
  for (let i = 0; i < contexts.length; i++)
    checkGroup(contexts[i].node.get("runAsGroup"), contexts[i].owner, "runAsGroup", report);
  checkGroup(pod.securityContext.get("fsGroup"), pod.label, "fsGroup", report);
  const groups = pod.securityContext.get("supplementalGroups").items();
  for (let i = 0; i < groups.length; i++) checkGroup(groups[i], pod.label, "supplementalGroups", report);
}

function checkGroup(group: Node, owner: string, field: string, report: Report): void {
  if (group.number == 0)
    report.add(group, `${owner} has the root group in ${field}`).help("choose a group other than 0").identifiedBy();
}
