/** Finds an apiVersion and kind that are meant for Kubernetes itself, and that it does not have. */

import { Finding } from "../engine/finding";
import { Report } from "../engine/report";
import { Severity } from "../engine/rule";
import { groupOf } from "../kubernetes/api-version";
import { Resource } from "../kubernetes/resource";
import { NEWEST_MINOR } from "../kubernetes/version";
import { editDistance, suggestion } from "../text/nearest";
import { quote } from "../text/strings";
import { bestApiVersion } from "./history";
import { apiVersions, Field } from "./table";
import { allowingForVariables } from "./wording";

const LONGEST_GROUP = 253;

/** The kinds of every version of `group`; none if it is not in the table. */
function kindsIn(group: string, minor: i32): string[] {
  const all = apiVersions();
  let kinds: string[] = [];
  for (let i = 0; i < all.size; i++) {
    if (groupOf(all.fieldAt(i).name) == group) kinds = kinds.concat(all.fieldAt(i).type.namesIn(minor));
  }
  return kinds;
}

/** A CRD's group has a dot. One with a dot counts only as a slip of the finger for the right group. */
function isMistakenFor(group: string, right: string): bool {
  if (!group.includes(".") || right.startsWith(group)) return true;
  return group.length <= LONGEST_GROUP && editDistance(group, right) <= 1;
}

function unknownKindFinding(resource: Resource, report: Report): Finding | null {
  const minor = report.kubernetesMinor;
  const group = resource.group;
  let right = bestApiVersion(resource.kind, minor, group);
  const isKnownVersion = apiVersions().fieldNamed(resource.apiVersion) !== null;
  if (right == "") right = bestApiVersion(resource.kind, minor, null);
  if (right != "" && (isMistakenFor(group, groupOf(right)) || isKnownVersion)) {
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

/** For a kind that is not in the table. Says whether it reported. */
export function checkUnknownKind(resource: Resource, report: Report): bool {
  const finding = unknownKindFinding(resource, report);
  if (finding === null) return false;
  const mayBeNewer = report.kubernetesMinor > NEWEST_MINOR || resource.group == "ray.io";
  if (mayBeNewer) finding.atMost(Severity.Warning);
  allowingForVariables(finding);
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
