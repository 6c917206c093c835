/** This file checks a pod's sysctls, the names of its profiles, and what is particular to Windows. */
import { isDnsSubdomain } from "../../../kubernetes/label-syntax";
import { consistsOf, isDigit, isLower, isOneOf, lowerCase, Node, Pod } from "../../../sdk";
import { DELETE, MINUS, SPACE, UNDERSCORE } from "../../../text/ascii";
import { Fields } from "../fields";
import { holdsAnyOf, isAnyOf, Syntax } from "../syntax";

const LONGEST_SYSCTL = 253;
const IPC_SYSCTLS =
  "kernel.sem kernel.shmall kernel.shmmax kernel.shmmni kernel.shm_rmid_forced kernel.msgmax kernel.msgmnb kernel.msgmni kernel.shm kernel.msg";

export function checkSecurity(pod: Pod, spec: Fields, containers: Fields): void {
  const contexts = spec.and(containers).at("securityContext");
  checkSysctls(spec);
  contexts.at("seccompProfile.localhostProfile").mustBe(Syntax.RelativePath);
  const appArmor = contexts.at("appArmorProfile").where("type", "Localhost").at("localhostProfile");
  appArmor.mustSatisfy(
    (name) => name != "" && name.trim() == name,
    "is blank or padded",
    "give the profile's name alone",
  );
  appArmor.mustHoldAtMost(4095);
  if (pod.spec.get("hostUsers").isFalse()) containers.since(34).at("volumeDevices").needs("hostUsers to be true");

  if (pod.isWindows()) {
    spec
      .at("hostPID|hostIPC")
      .filter((setting) => setting.isTrue())
      .and(spec.at("shareProcessNamespace"))
      .and(spec.since(33).at("hostUsers"))
      .and(spec.since(33).at("securityContext.supplementalGroupsPolicy|seLinuxChangePolicy"))
      .and(spec.since(34).at("resources"))
      .reject("a Windows pod cannot have", "remove it");
  }
  const options = contexts.at("windowsOptions");
  if (options.nodes.length == 0) return;
  options.at("gmsaCredentialSpecName|gmsaCredentialSpec").mustNotBeEmpty();
  options.at("gmsaCredentialSpecName").mustBe(Syntax.DnsSubdomain);
  options.at("gmsaCredentialSpec").mustHoldAtMost(65536);
  options.at("runAsUserName").mustSatisfy(isWindowsUser, "is no Windows user", "write it as User or DOMAIN\\User");
  checkHostProcesses(pod, spec);
}

function checkSysctls(spec: Fields): void {
  const path = "securityContext.sysctls[].name";
  if (spec.at(path).nodes.length == 0) return;
  spec.at(path).mustSatisfy(isSysctl, "is no sysctl", "write it like net.core.somaxconn");
  spec.mustNotRepeat(path);
  spec
    .since(29)
    .where("hostNetwork", "true")
    .at(path)
    .filter((name) => dotted(name).startsWith("net."))
    .needs("hostNetwork to be false");
  spec
    .since(29)
    .where("hostIPC", "true")
    .at(path)
    .filter((name) => dotted(name).startsWith("fs.mqueue.") || isOneOf(dotted(name), IPC_SYSCTLS))
    .needs("hostIPC to be false");
}

function dotted(name: Node): string {
  return name.text.replaceAll("/", ".");
}

function isSysctl(name: string): bool {
  const segments = name.replaceAll("/", ".").split(".");
  return name == "" || (name.length <= LONGEST_SYSCTL && segments.every((segment) => isSysctlSegment(segment)));
}

function isSysctlSegment(segment: string): bool {
  return (
    consistsOf(segment, (code) => isLower(code) || isDigit(code) || code == MINUS || code == UNDERSCORE) &&
    !holdsAnyOf(segment.charAt(0) + segment.slice(-1), "-_")
  );
}

function isWindowsUser(text: string): bool {
  const parts = text.split("\\");
  if (parts.length > 2 || !consistsOf(text, (code) => code >= SPACE && code != DELETE)) return false;
  const user = parts[parts.length - 1];
  if (user == "" || user.length > 104 || holdsAnyOf(user, '"/:;|=,+*?<>@[]')) return false;
  if (consistsOf(user, (code) => isAnyOf(code, ". "))) return false;
  const domain = parts[0];
  const isNetBios = domain != "" && domain.length <= 15 && !domain.startsWith(".") && !holdsAnyOf(domain, '/:*?"<>|');
  return parts.length == 1 || isNetBios || isDnsSubdomain(lowerCase(domain));
}

/** Either all the containers are processes of the host, on its network, or none is. */
function checkHostProcesses(pod: Pod, object: Fields): void {
  const shared = pod.securityContext.get("windowsOptions", "hostProcess");
  let first: Node | null = null;
  let isMixed = false;
  for (let i = 0; i < pod.containers.length; i++) {
    const own = pod.containers[i].securityContext.get("windowsOptions", "hostProcess");
    if (own.isBool() && shared.isBool() && own.isTrue() != shared.isTrue()) {
      object.fault(own, "differs from the pod's", "remove it");
      return;
    }
    const setting = own.or(shared);
    if (setting.exists() && !setting.isBool()) return;
    if (!setting.isTrue()) isMixed = true;
    else if (first === null) first = setting;
  }
  if (first === null) return;
  const network = pod.spec.get("hostNetwork");
  if (isMixed) object.only(first).needs("the same of every other container");
  else if (network.isFalse() || !network.exists()) object.only(first).needs("hostNetwork: true");
}
