/**
 * Finds pods and containers that turn seccomp off.
 *
 * The runtime's profile blocks dozens of system calls that ordinary programs never make and
 * kernel exploits often do. Standards before v1.19 read the seccomp annotations instead of the field.
 *
 * @severity warning
 * @pod-security baseline v1.0
 * @alias pod-security:seccompProfile_baseline kubewarden:seccomp-psp
 * @alias trivy:KSV-0030 trivy:KSV-0104 checkov:CKV_K8S_31 kubescape:C-0210
 * @fix unsafe The program may make a system call that the runtime's profile blocks.
 * @mend Set `seccompProfile.type` to `RuntimeDefault`, or to `Localhost` with a profile that allows the calls needed.
 * @exempt For debuggers, profilers and rootless image builders, until they have a profile of their own.
 */
import { securityContextsOf } from "../../rule-helpers/pod-security-contexts";
import { reportIfUnconfined } from "../../rule-helpers/pod-security-profiles";
import { isTwinExcusedAsWindows } from "../../rule-helpers/pod-security-waivers";
import { allowsRuntimeDefault, namesRuntimeDefault, seccompAnnotation } from "../../rule-helpers/seccomp-annotations";
import { Container, Patch, Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  if (!report.standard.since(19)) checkAnnotations(pod, report);
  else if (!isTwinExcusedAsWindows(pod, report.standard)) checkFields(pod, report);
}

function checkFields(pod: Pod, report: Report): void {
  const contexts = securityContextsOf(pod);
  for (let i = 0; i < contexts.length; i++) {
    const finding = reportIfUnconfined(contexts[i], "seccompProfile", report);
    if (finding === null) continue;
    const profile = contexts[i].node.get("seccompProfile");
    // Only Localhost may name a profile, so that is more likely what was meant.
    if (!profile.has("localhostProfile") && allowsRuntimeDefault(seccompAnnotation(pod, contexts[i].container)))
      finding.unsafeFix(Patch.setString(profile.get("type"), "RuntimeDefault"));
  }
}

function checkAnnotations(pod: Pod, report: Report): void {
  checkAnnotation(pod, null, report);
  for (let i = 0; i < pod.containers.length; i++) checkAnnotation(pod, pod.containers[i], report);
}

function checkAnnotation(pod: Pod, container: Container | null, report: Report): void {
  const annotation = seccompAnnotation(pod, container);
  if (!annotation.isString() || namesRuntimeDefault(annotation) || annotation.text.startsWith("localhost/")) return;
  const owner = container !== null ? container.label : pod.label;
  const finding = report
    .add(annotation, `an annotation gives ${owner} the seccomp profile ${annotation.shown}`)
    .help("set it to runtime/default or localhost/<profile>")
    .grants("seccompProfile", ["*"]);
  if (container !== null) finding.concerning(container);
  const type = (container !== null ? container.securityContext : pod.securityContext).get("seccompProfile", "type");
  if (!type.exists() || type.is("RuntimeDefault")) finding.unsafeFix(Patch.setString(annotation, "runtime/default"));
}
