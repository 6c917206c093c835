/** This file checks the annotations of a pod that the API server reads itself. */
import { hasVariable } from "../../../kubernetes/substitution";
import { consistsOf, isDigit, isOneOf, Node, Pod, parseJson } from "../../../sdk";
import { Fields } from "../fields";
import { hasSyntax, Syntax } from "../syntax";

export const POD_SECCOMP = "seccomp.security.alpha.kubernetes.io/pod";
export const CONTAINER_SECCOMP = "container.seccomp.security.alpha.kubernetes.io/";
export const APPARMOR = "container.apparmor.security.beta.kubernetes.io/";
const LOCALHOST = "localhost/";
const PROFILE_HELP = "use runtime/default, unconfined or localhost/ and a name";

export function checkAnnotations(pod: Pod, object: Fields): void {
  const map = pod.metadata.get("annotations");
  if (map.size == 0) return;
  const annotations = object.only(map);
  if (pod.spec.get("nodeName").isEmpty()) annotations.entry("kubernetes.io/config.mirror").needs("a nodeName");
  annotations
    .entry("controller.kubernetes.io/pod-deletion-cost")
    .mustSatisfy(isInt32, "is no whole number of 32 bits", "write digits, with no plus sign or leading zero");
  annotations
    .entry("scheduler.alpha.kubernetes.io/tolerations")
    .mustSatisfy(
      (text) => text == "" || text == "null" || parseJson(text).isList(),
      "is no JSON list",
      "use tolerations",
    );

  annotations
    .at("*")
    .filter((entry) => entry.key == POD_SECCOMP || entry.key.startsWith(CONTAINER_SECCOMP))
    .mustSatisfy(isSeccompProfile, "is no seccomp profile", PROFILE_HELP);
  const appArmor = annotations.at("*").filter((entry) => entry.key.startsWith(APPARMOR));
  appArmor.mustSatisfy(isAppArmorProfile, "is no AppArmor profile", PROFILE_HELP);

  const keys = new Set<string>();
  checkAgreement(map.get(POD_SECCOMP), pod.securityContext.get("seccompProfile"), object);
  for (let i = 0; i < pod.containers.length; i++) {
    const container = pod.containers[i];
    keys.add(APPARMOR + container.name);
    checkAgreement(
      map.get(CONTAINER_SECCOMP + container.name),
      container.securityContext.get("seccompProfile"),
      object,
    );
    // A Pod's annotation is first copied to its container, where it overrides the pod's field.
    const field = pod.resource.is("", "Pod")
      ? container.securityContext.get("appArmorProfile")
      : container.effective("appArmorProfile");
    if (!pod.isWindows()) checkAgreement(map.get(APPARMOR + container.name), field, object);
  }
  // An operator may add containers.
  if (pod.resource.isBuiltIn())
    annotations.keys.filter((key) => key.text.startsWith(APPARMOR)).mustBeAmong(keys, "container of the pod");
}

function isInt32(text: string): bool {
  const isPlain = text.startsWith("-") ? consistsOf(text.substring(1), isDigit) : consistsOf(text, isDigit);
  const value = parseFloat(text);
  return isPlain && (text == "0" || !text.startsWith("0")) && value >= i32.MIN_VALUE && value <= i32.MAX_VALUE;
}

function isSeccompProfile(text: string): bool {
  if (text.startsWith(LOCALHOST)) return hasSyntax(text.substring(LOCALHOST.length), Syntax.RelativePath);
  return isOneOf(text, "runtime/default docker/default unconfined");
}

function isAppArmorProfile(text: string): bool {
  return text == "" || text.startsWith(LOCALHOST) || isOneOf(text, "runtime/default unconfined");
}

/** This gives what an annotation says for the same profile, or "" if that cannot be told. */
export function annotationFor(profile: Node): string {
  const type = profile.get("type");
  if (type.is("Localhost")) return LOCALHOST + profile.get("localhostProfile").text;
  return type.is("Unconfined") ? "unconfined" : type.is("RuntimeDefault") ? "runtime/default" : "";
}

function checkAgreement(annotation: Node, profile: Node, object: Fields): void {
  const expected = annotation.isString() ? annotationFor(profile) : "";
  const found = annotation.is("docker/default") ? "runtime/default" : annotation.text;
  if (expected == "" || found == expected) return;
  object.fault(annotation, `differs from ${profile.key}`, "remove the annotation", hasVariable(found + expected));
}
