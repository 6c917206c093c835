/**
 * Finds containers whose user or group ID is unset or below 10000.
 *
 * A low ID may belong to an account of the node, whose files a process that escapes could then use.
 * Windows pods and pods with `hostUsers: false` share no IDs with the node, and are skipped.
 *
 * @severity off
 * @alias kube-score:container-security-context-user-group-id
 * @alias trivy:KSV-0020 trivy:KSV-0021 checkov:CKV_K8S_40
 * @mend Set `runAsUser` and `runAsGroup` to 10000 or more, on the pod or the container.
 * @exempt On OpenShift, which assigns its own IDs, and for images whose files belong to a fixed user.
 */

import { isInjected } from "../../operators/pod-templates";
import { runsOnWindows } from "../../rule-helpers/windows";
import { Container, Report } from "../../sdk";

const LOWEST_ID = 10000;

export function check(container: Container, report: Report): void {
  const pod = container.pod;
  if (runsOnWindows(pod) || pod.spec.get("hostUsers").isFalse() || isInjected(container)) return;
  checkId(container, "runAsUser", report);
  checkId(container, "runAsGroup", report);
}

function checkId(container: Container, field: string, report: Report): void {
  const id = container.effective(field);
  const isOpenShift = container.pod.resource.group == "apps.openshift.io";
  if (id.exists() ? !(id.number < LOWEST_ID) : isOpenShift) return;

  const fault = id.exists() ? `has ${field}: ${id.shown}, below ${LOWEST_ID}` : `has no ${field}`;
  report
    .add(id, `${container.label} ${fault}`)
    .help(`set securityContext.${field} to ${LOWEST_ID} or more`)
    .grants("id", [field])
    .measuring(id.exists() ? -id.number : 0);
}
