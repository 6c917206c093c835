/**
 * Finds pods and containers that turn AppArmor off, by field or by annotation.
 *
 * On nodes with AppArmor, the runtime's profile stops a container from mounting file systems and
 * from writing to much of `/proc` and `/sys`.
 *
 * @severity warning
 * @pod-security baseline v1.0
 * @alias pod-security:appArmorProfile kubewarden:apparmor-psp
 * @alias trivy:KSV-0002
 * @mend Set `appArmorProfile.type` to `RuntimeDefault`, or to `Localhost` with a profile that is loaded on the
 * nodes. The annotation's values for these are `runtime/default` and `localhost/<profile>`.
 * @exempt For containers that mount file systems or run containers themselves, such as rootless image builders.
 */
import { securityContextsOf } from "../../rule-helpers/pod-security-contexts";
import { reportIfUnconfined } from "../../rule-helpers/pod-security-profiles";
import { Container, Pod, quote, Report } from "../../sdk";

const ANNOTATION_PREFIX = "container.apparmor.security.beta.kubernetes.io/";

export function check(pod: Pod, report: Report): void {
  const contexts = securityContextsOf(pod);
  for (let i = 0; i < contexts.length; i++) reportIfUnconfined(contexts[i], "appArmorProfile", report);
  checkAnnotations(pod, report);
}

function checkAnnotations(pod: Pod, report: Report): void {
  const annotations = pod.metadata.get("annotations").entries();
  let containers: Map<string, Container> | null = null;
  for (let i = 0; i < annotations.length; i++) {
    const annotation = annotations[i];
    if (!annotation.key.startsWith(ANNOTATION_PREFIX) || isConfining(annotation.text)) continue;

    const name = annotation.key.substring(ANNOTATION_PREFIX.length);
    const finding = report
      .add(
        annotation,
        `an annotation gives container ${quote(name)}${pod.qualifier} the AppArmor profile ${annotation.shown}`,
      )
      .help("set it to runtime/default or localhost/<profile>")
      .grants("appArmorProfile", ["*"]);
    if (containers === null) containers = containersByName(pod);
    if (containers.has(name)) finding.concerning(containers.get(name));
  }
}

function isConfining(profile: string): bool {
  return profile == "" || profile == "runtime/default" || profile.startsWith("localhost/");
}

function containersByName(pod: Pod): Map<string, Container> {
  const byName = new Map<string, Container>();
  for (let i = 0; i < pod.containers.length; i++) byName.set(pod.containers[i].name, pod.containers[i]);
  return byName;
}
