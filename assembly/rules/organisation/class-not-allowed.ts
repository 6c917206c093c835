/**
 * Finds priority, runtime, storage and ingress classes that you do not allow.
 *
 * A class decides whom a pod may evict, how it is sandboxed, what a disk costs and whether a route
 * is public. An object that names none passes, unless `required` says otherwise. A cluster fills in
 * its default classes before admission, so keep those in the lists.
 *
 * @severity error once configured
 * @kinds workloads PersistentVolumeClaim networking.k8s.io/Ingress
 * @alias kube-linter:priority-class-name polaris:priorityClassNotSet kubewarden:priority-class
 * @alias kubewarden:persistentvolumeclaim-storageclass kubewarden:pod-runtime-class
 * @param {string[]} priorityClasses Globs for the allowed `priorityClassName`s. Any, if there are none.
 * @param {string[]} runtimeClasses The same for `runtimeClassName`.
 * @param {string[]} storageClasses The same for `storageClassName`, in claims and claim templates.
 * @param {string[]} ingressClasses The same for `ingressClassName`.
 * @param {priority|runtime|storage|ingress[]} required The classes that must be named.
 * @needs priorityClasses runtimeClasses storageClasses ingressClasses required
 * @mend Name an allowed class. A claim's class cannot be changed, so its data has to move to a new claim.
 * @exempt For the cluster's own add-ons, which use `system-node-critical` and `system-cluster-critical`.
 */

import { matchesAnyGlob, Node, Pod, quote, Report, Resource } from "../../sdk";
import { quotedChoices } from "../../text/strings";

export function check(resource: Resource, report: Report): void {
  if (resource.is("", "PersistentVolumeClaim")) checkClaim(resource.root, "the claim", report);
  if (resource.is("networking.k8s.io", "Ingress")) {
    const annotation = resource.annotations.get("kubernetes.io/ingress.class");
    checkFieldAndAnnotation("ingress", resource.spec.get("ingressClassName"), annotation, "the Ingress", report);
  }
  const templates = resource.spec.get("volumeClaimTemplates").items();
  for (let i = 0; i < templates.length; i++) {
    checkClaim(templates[i], `claim template ${quote(templates[i].get("metadata", "name").scalar)}`, report);
  }
  const pods = resource.pods;
  for (let i = 0; i < pods.length; i++) checkPod(pods[i], report);
}

function checkPod(pod: Pod, report: Report): void {
  checkClass("priority", pod.spec.get("priorityClassName"), pod.label, report);
  checkClass("runtime", pod.spec.get("runtimeClassName"), pod.label, report);
  const volumes = pod.volumes;
  for (let i = 0; i < volumes.length; i++) {
    const template = volumes[i].get("ephemeral", "volumeClaimTemplate");
    if (template.isMap()) checkClaim(template, pod.volumeLabel(volumes[i]), report);
  }
}

function checkClaim(claim: Node, user: string, report: Report): void {
  const annotation = claim.get("metadata", "annotations", "volume.beta.kubernetes.io/storage-class");
  checkFieldAndAnnotation("storage", claim.get("spec", "storageClassName"), annotation, user, report);
}

/** The annotations that came before the fields are still obeyed. */
function checkFieldAndAnnotation(purpose: string, field: Node, annotation: Node, user: string, report: Report): void {
  if (annotation.exists()) checkClass(purpose, annotation, user, report);
  if (!annotation.exists() || !field.isEmpty()) checkClass(purpose, field, user, report);
}

function checkClass(purpose: string, name: Node, user: string, report: Report): void {
  const allowed = report.parameter(`${purpose}Classes`).strings();
  const isMissing = name.isEmpty() && report.parameter("required").includes(purpose);
  const isForbidden = name.text != "" && allowed.length > 0 && !matchesAnyGlob(allowed, name.text);
  if (!isMissing && !isForbidden) return;

  const fault = isMissing
    ? `names no ${purpose} class`
    : `uses the ${purpose} class ${name.shown}, which is not allowed`;
  const choices = quotedChoices(allowed);
  report.add(name, `${user} ${fault}`).help(allowed.length > 0 ? `set ${name.key} to ${choices}` : `set ${name.key}`);
}
