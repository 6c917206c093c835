/** This file checks an object against a JSON Schema that the host has found for it. checker.wit describes the JSON. */
import { Node } from "../document/node";
import { Report } from "../engine/report";
import { Severity } from "../findings/rule";
import { Resource } from "../kubernetes/resource";
import { GapCause } from "../kubernetes/schema-gaps";
import { hasVariable } from "../kubernetes/substitution";
import { checkBeyondDefinition, checkBuiltInSchema, hasBuiltInSchema, isEncrypted } from "../schema/built-in";
import { inWords, quote, spell } from "../text/strings";
import { checkRules } from "./cel-rules";
import { adopt } from "./check";
import { correlateWith } from "./correlation";
import { decode } from "./decode";
import { Schema } from "./schema";
import { isWrongInAnyVersion } from "./slips";
import { validateWithin } from "./validate";
import { Verdict } from "./verdict";

/** References let a small schema have more paths through it than can ever be tried. */
const MOST_STEPS = 1_000_000;

export function hasJsonSchema(resource: Resource): bool {
  const assigned = resource.assignedSchema;
  return assigned !== null && assigned.has("schema");
}

/** This gives false if the host has found nothing for the object. */
export function checkAgainstJsonSchema(resource: Resource, previous: Resource | null, report: Report): bool {
  const assigned = resource.assignedSchema;
  if (assigned === null) return false;
  if (isEncrypted(resource)) return true;
  const isBuiltIn = hasBuiltInSchema(resource);
  if (isBuiltIn || !assigned.has("schema")) {
    const before = report.findings.length;
    checkBuiltInSchema(resource, report);
    // The schema would say much the same in other words.
    if (report.findings.slice(before).some((finding) => finding.severity == Severity.Error)) return true;
  }
  if (!assigned.has("schema")) {
    reportUnknownVersion(resource, assigned, report);
    return true;
  }
  adopt(judgeByJsonSchema(resource, previous, report), resource, report);
  if (!isBuiltIn && resource.group.includes(".")) checkBeyondDefinition(resource, report);
  return true;
}

export function judgeByJsonSchema(resource: Resource, previous: Resource | null, report: Report): Verdict {
  const assigned = resource.assignedSchema!;
  const verdict = new Verdict(report);
  const schema = Schema.of(assigned.get("schema"));
  // A JSON Schema does not say whether the status is a subresource, and nearly every one is.
  const object = decode(resource.root, schema, true, verdict.report);
  // Nor does it say how an object of another version is converted.
  if (previous !== null && previous.root.get("apiVersion").is(resource.apiVersion) && !resource.isBuiltIn())
    correlateWith(previous, object, true, verdict);
  if (!validateWithin(MOST_STEPS, object, verdict)) {
    const reason = `cannot evaluate the schema of ${assigned.get("source").text}: it takes more than a million steps`;
    resource.definitions!.gaps.note(GapCause.Unevaluated, resource, resource.root, reason);
    return new Verdict(report);
  }
  checkRules(object, verdict);
  const faults = verdict.faults.concat(verdict.transitions.findings);
  for (let i = 0; assigned.get("isApproximate").isTrue() && i < faults.length; i++) {
    const fault = faults[i];
    if (i < verdict.faults.length && isWrongInAnyVersion(fault.node, schema)) continue;
    const doubt = `${assigned.get("source").text} may have another version than the cluster`;
    fault.atMost(Severity.Warning).help(`${fault.helpText}, or give the CRD; ${doubt}`);
  }
  return verdict;
}

function reportUnknownVersion(resource: Resource, assigned: Node, report: Report): void {
  const versions = assigned.get("otherVersions").strings();
  for (let i = 0; i < versions.length; i++) versions[i] = spell(`${resource.group}/${versions[i]}`);
  const source = assigned.get("source").text;
  report
    .add(resource.root.get("apiVersion"), `${source} has no ${spell(resource.kind)} in ${quote(resource.apiVersion)}`)
    .help(`use ${inWords(versions, "or")}, or give the CRD if the cluster serves this version`)
    .allowingForVariables(hasVariable(resource.apiVersion));
}
