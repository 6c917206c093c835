/** The objects of an OpenShift Template are judged as `oc process` will make them. Only a switch takes its default. */
import { Node, NodeKind } from "../document/node";
import { Finding } from "../findings/finding";
import { Severity } from "../findings/rule";
import { Resource } from "../kubernetes/resource";
import { isVariable } from "../kubernetes/substitution";
import { isOneOf } from "../text/strings";

export function isTemplate(resource: Resource): bool {
  return resource.kind == "Template" && isOneOf(resource.apiVersion, "template.openshift.io/v1 v1");
}

/** Older templates write OpenShift's own kinds without their groups. */
export function versionInTemplate(apiVersion: string, kind: string): string {
  if (apiVersion != "v1") return apiVersion;
  if (kind == "DeploymentConfig") return "apps.openshift.io/v1";
  if (!LOOKS_BEYOND_PODS) return apiVersion;
  if (kind == "BuildConfig") return "build.openshift.io/v1";
  if (kind == "Route") return "route.openshift.io/v1";
  return isOneOf(kind, "ImageStream ImageStreamTag") ? "image.openshift.io/v1" : apiVersion;
}

/** OpenShift leaves a name alone that the Template does not declare. */
function holdsParameter(text: string, template: Resource): bool {
  const parameters = template.root.get("parameters").items();
  for (let i = 0; i < parameters.length; i++) {
    const name = parameters[i].get("name").text;
    if (text.includes(`{${name}}`)) return true;
  }
  return false;
}

/** This gives a switch such as `privileged: ${{NAME}}` its parameter's default, which is what the Template deploys. */
export function applyDefaultSwitches(node: Node, parameters: Node[]): void {
  for (let child = node.firstChild; child !== null; child = child!.next) applyDefaultSwitches(child, parameters);
  for (let i = 0; node.isString() && i < parameters.length; i++) {
    const value = parameters[i].get("value").scalar;
    if (isOneOf(value, "true false") && node.is("${{" + parameters[i].get("name").text + "}}"))
      node.kind = <u8>(value == "true" ? NodeKind.True : NodeKind.False);
  }
}

/** This keeps those findings on a Template, or on one of its objects, that neither its parameters nor its labels can mend. */
export function standingInTemplate(resource: Resource, findings: Finding[]): Finding[] {
  const template = resource.template;
  const kept: Finding[] = [];
  for (let i = 0; i < findings.length; i++) {
    const finding = findings[i];
    const node = finding.node;
    if (template === null) {
      // Each object is a root of its own, and reports its own faults.
      if (node.isWithin(resource.root)) kept.push(finding);
    } else if (!holdsParameter(node.text, template)) {
      const isLabel = LOOKS_BEYOND_PODS && node.pointer.startsWith("/metadata/labels/") && !node.exists();
      if (!isLabel || !template.root.get("labels").has(node.key)) kept.push(finding);
    } else if (finding.rule.repeatsApiServer) {
      if (finding.severity == Severity.Error) kept.push(finding);
    } else if (!isVariable(node.text)) {
      kept.push(finding.atMost(Severity.Warning));
    }
  }
  return kept;
}
