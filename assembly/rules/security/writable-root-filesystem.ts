/**
 * Finds containers that can write to their own root filesystem.
 *
 * An intruder can then replace the container's programs or add tools. Windows has no such setting,
 * so Windows pods are skipped.
 *
 * @severity info
 * @alias chant:WK8203 kube-linter:no-read-only-root-fs kube-score:container-security-context-readonlyrootfilesystem
 * @alias polaris:notReadOnlyRootFilesystem kubewarden:readonly-root-filesystem-psp
 * @alias trivy:KSV-0014 checkov:CKV_K8S_22 kubescape:C-0017
 * @fix unsafe A program that writes outside its volumes will fail.
 * @mend Set `securityContext.readOnlyRootFilesystem` to true, and mount an `emptyDir` wherever the
 * program writes, such as `/tmp`.
 * @exempt For containers that install software as they run, such as build agents and notebooks.
 */

import { isInjected } from "../../operators/pod-templates";
import { runsOnWindows } from "../../rule-helpers/windows";
import { Container, Patch, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const readOnly = container.securityContext.get("readOnlyRootFilesystem");
  if (readOnly.exists() ? !readOnly.isFalse() : isInjected(container)) return;
  if (runsOnWindows(container.pod)) return;

  report
    .add(readOnly, `${container.label} has a writable root filesystem`)
    .help("set securityContext.readOnlyRootFilesystem: true and mount volumes where it writes")
    .grantsValueOf(readOnly)
    .unsafeFix(Patch.setBool(readOnly, true));
}
