/** This file finds an apiVersion and kind that are meant for Kubernetes itself, and that it does not have. */

import { Report } from "../engine/report";
import { Finding } from "../findings/finding";
import { Severity } from "../findings/rule";
import { groupOf } from "../kubernetes/api-version";
import { Resource } from "../kubernetes/resource";
import { hasVariable } from "../kubernetes/substitution";
import { NEWEST_MINOR } from "../kubernetes/version";
import { nearest, suggestion } from "../text/nearest";
import { quote } from "../text/strings";
import { bestApiVersion } from "./history";
import { isNearGroup, isWithinEdits } from "./near-groups";
import { apiVersions, Field } from "./table";

/** This gives the kinds of every version of `group`; none if it is not in the table. */
function kindsIn(group: string, minor: i32): string[] {
  const all = apiVersions();
  let kinds: string[] = [];
  for (let i = 0; i < all.size; i++) {
    if (groupOf(all.fieldAt(i).name) == group) kinds = kinds.concat(all.fieldAt(i).type.namesIn(minor));
  }
  return kinds;
}

/** This gives the apiVersion and kind of a built-in type that these are both a slip away from, or "". */
function nearestType(resource: Resource, minor: i32): string {
  const group = resource.group;
  // Asking about every other group would slow down each custom resource.
  if (group == "" || (group.includes(".") && !group.includes(".k8s"))) return "";
  const all = apiVersions();
  for (let i = 0; i < all.size; i++) {
    const right = groupOf(all.fieldAt(i).name);
    if (!right.startsWith(group.charAt(0)) || !isNearGroup(group, right)) continue;
    const kind = nearest(resource.kind, all.fieldAt(i).type.namesIn(minor));
    const version = isWithinEdits(resource.kind, kind, 2) ? bestApiVersion(kind, minor, right) : "";
    if (version != "") return `${version} and kind ${kind}`;
  }
  return "";
}

function isMistakenFor(group: string, right: string): bool {
  return (
    !group.includes(".") || right.startsWith(group) || isNearGroup(group, right) || isNearGroup(group, "extensions")
  );
}

function unknownKindFinding(resource: Resource, report: Report): Finding | null {
  const minor = report.kubernetesMinor;
  const group = resource.group;
  let right = bestApiVersion(resource.kind, minor, group);
  const isKnownVersion = apiVersions().fieldNamed(resource.apiVersion) !== null;
  if (right == "") right = bestApiVersion(resource.kind, minor, null);
  if (!isKnownVersion && (right == "" || !isMistakenFor(group, groupOf(right)))) right = nearestType(resource, minor);
  if (right != "") {
    return report
      .add(resource.root.get("apiVersion"), `there is no ${resource.kind} in ${quote(resource.apiVersion)}`)
      .help(`use apiVersion ${right}`);
  }
  // Other tools' files have versions such as `v2` too.
  if (!isKnownVersion) return null;
  const hint = suggestion(resource.kind, kindsIn(group, minor), "");
  return report
    .add(resource.root.get("kind"), `unknown kind ${quote(resource.kind)} in ${resource.apiVersion}${hint}`)
    .help("correct the kind or the apiVersion");
}

/** This checks a kind that is not in the table. It says whether it reported. */
export function checkUnknownKind(resource: Resource, report: Report): bool {
  const finding = unknownKindFinding(resource, report);
  if (finding === null) return false;
  const mayBeNewer = report.kubernetesMinor > NEWEST_MINOR || resource.group == "ray.io";
  if (mayBeNewer) finding.atMost(Severity.Warning);
  finding.allowingForVariables(hasVariable(finding.node.text));
  return true;
}

export function reportTooNewKind(resource: Resource, report: Report, kind: Field): void {
  const minor = report.kubernetesMinor;
  const older = bestApiVersion(resource.kind, minor, resource.group);
  const history = `exists only since Kubernetes 1.${kind.first}, and the target is 1.${minor}`;
  report
    .add(resource.root.get("apiVersion"), `${resource.apiVersion} ${resource.kind} ${history}`)
    .help(`${older != "" ? `use apiVersion ${older}, or ` : ""}set kubernetesVersion if the cluster is newer`);
}
