/**
 * Finds security settings that contradict each other, or the pod's operating system.
 *
 * A privileged container can always gain privileges, so it cannot also forbid that. A `Localhost`
 * profile needs its file. A pod in a user namespace cannot join the host's other namespaces, and only
 * such a pod may unmask `/proc`. A Windows pod cannot set what only Linux has.
 *
 * @severity error
 * @kinds workloads
 * @scope unvalidated
 * @mend Decide which of the two settings you mean, and remove the other.
 * @exempt When a later step, such as a patch or a mutating webhook, changes one of the settings.
 */
import { Fields } from "../../rule-helpers/validity/fields";
import { Node, Pod, Report, Resource } from "../../sdk";

const LINUX_ONLY =
  "seLinuxOptions|seccompProfile|appArmorProfile|runAsUser|runAsGroup|fsGroup|fsGroupChangePolicy|supplementalGroups|sysctls|capabilities|privileged|allowPrivilegeEscalation|readOnlyRootFilesystem|procMount";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const pods = resource.pods;
  for (let i = 0; i < pods.length; i++) checkPod(object.only(pods[i].spec), object.containersOf(pods[i]), pods[i]);
}

function checkPod(spec: Fields, containers: Fields, pod: Pod): void {
  const contexts = spec.and(containers).at("securityContext");
  if (pod.isWindows()) {
    contexts.at(LINUX_ONLY).reject("a Windows pod cannot have", "remove it");
    return;
  }
  if (pod.spec.get("os", "name").is("linux"))
    contexts.at("windowsOptions").reject("a Linux pod cannot have", "remove it");

  const confined = contexts.where("allowPrivilegeEscalation", "false");
  confined
    .at("privileged")
    .and(confined.at("capabilities.add[]"))
    .filter((setting) => setting.isTrue() || setting.is("CAP_SYS_ADMIN"))
    .reject("cannot go with allowPrivilegeEscalation: false", "keep one of them");
  containers
    .where("securityContext.privileged", "unset false")
    .at("volumeMounts[].mountPropagation")
    .filter((propagation) => propagation.is("Bidirectional"))
    .needs("privileged: true");

  const profiles = contexts.at("seccompProfile|appArmorProfile");
  profiles.mustHave("type");
  profiles
    .where("type", "Localhost")
    .filter((profile) => !profile.has("localhostProfile"))
    .mustHave("localhostProfile");
  profiles.where("type", "RuntimeDefault Unconfined").at("localhostProfile").needs("the type Localhost");
  spec.where("hostPID", "true").at("shareProcessNamespace").filter(isOn).needs("hostPID to be false");

  // Before 1.33 the server drops these fields unless a feature gate is on.
  if (spec.minor < 33) return;
  spec
    .where("hostUsers", "false")
    .at(spec.minor > 34 ? "hostPID|hostIPC" : "hostPID|hostIPC|hostNetwork")
    .filter(isOn)
    .reject("cannot go with hostUsers: false", "keep one of them");
  if (pod.spec.get("hostUsers").isTrue() || !pod.spec.has("hostUsers")) {
    contexts.where("procMount", "Unmasked").at("procMount").needs("hostUsers: false");
  }
}

function isOn(setting: Node): bool {
  return setting.isTrue();
}
