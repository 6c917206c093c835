/**
 * A foreign policy counts as one rule, but has no code for severities, exemptions or ignores. So `all` runs a rule of
 * that name which reports every object, and the host asks the policy about each object that is still reported.
 */
import { Node } from "../document/node";
import { Policy, ReadableKind } from "../engine/policy";
import { Report } from "../engine/report";
import { Finding } from "../findings/finding";
import { Rule, SEVERITY_NAMES, Severity } from "../findings/rule";
import { Ignore } from "../ignores/ignore";
import { markIgnored } from "../ignores/ignores";
import { Resource } from "../kubernetes/resource";
import { Settings } from "../settings/settings";

function reportObject(resource: Resource, report: Report): void {
  // A cluster sends a Template to a policy, and not the objects inside it.
  if (report.start(0) && resource.template === null) report.add(resource.root, "");
}

/** `entry` is the option `foreign` of `begin`. */
export function foreignPolicy(entry: Node): Policy {
  const name = entry.get("name").text;
  const severity = max(SEVERITY_NAMES.indexOf(entry.get("severity").text), Severity.Off);
  const rule = new Rule(name, entry.get("category").text, severity, 0, (_index: i32): string => "");
  rule.onceConfigured = Severity.Off;
  rule.runsOnlyByName = true;
  return new Policy(name, [rule], "{}", (): ReadableKind[] => [], reportObject);
}

export function adaptToForeign(settings: Settings): void {
  // In the cluster a foreign policy knows nothing of ignore annotations.
  settings.allowsIgnoreAnnotations = false;
}

/** A verdict is about the whole object, so an annotation on its pod template hides it and one for a container does not. */
export function markForeignIgnored(resource: Resource, findings: Finding[]): Ignore[] {
  const ignores = markIgnored(resource, []);
  for (let i = 0; findings.length > 0 && findings[0].ignoredBy < 0 && i < ignores.length; i++) {
    const ignore = ignores[i];
    ignore.isUsed = ignore.peer == "" && ignore.container == "" && ignore.names(findings[0].rule);
    if (ignore.isUsed) findings[0].ignoredBy = i;
  }
  return ignores;
}
