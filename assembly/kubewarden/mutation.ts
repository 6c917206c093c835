/** The opt-in mutating mode decides here which fixes a request may be given, and applies them. */
import { Edits } from "../document/edits";
import { parseJson } from "../document/json-reader";
import { JsonWriter } from "../document/json-writer";
import { Node } from "../document/node";
import { Finding } from "../findings/finding";
import { Severity } from "../findings/rule";
import { Resource } from "../kubernetes/resource";
import { Settings } from "../settings/settings";
import { isOneOf } from "../text/strings";
import { isFromScanner } from "./scanner";

/** An update may change the pod spec of these built-in kinds, but not that of a Pod or a Job. */
const MUTABLE_TEMPLATES =
  "apps/Deployment apps/StatefulSet apps/DaemonSet apps/ReplicaSet ReplicationController PodTemplate batch/CronJob";

export function mayMutate(request: Node, resource: Resource, settings: Settings): bool {
  if (settings.mutate == "off" || !request.get("subResource").isEmpty()) return false;
  if (isFromScanner(request, resource)) return false;
  // A controller that finds its ReplicaSet changed makes another, without end.
  const isOwned = resource.metadata
    .get("ownerReferences")
    .items()
    .some((owner) => owner.get("controller").isTrue());
  if (isOwned && !resource.is("", "Pod")) return false;
  return !settings.isController(request.get("userInfo", "username").text);
}

/** Nothing says which fields of a custom resource are immutable, so all are taken to be. */
function isMutable(resource: Resource, finding: Finding): bool {
  if (resource.is("policy", "PodDisruptionBudget")) return true;
  const pods = resource.pods;
  if (pods.length != 1 || !isOneOf(resource.qualifiedKind, MUTABLE_TEMPLATES)) return false;
  const operations = finding.patch!.operations;
  for (let i = 0; i < operations.length; i++) {
    if (!operations[i].node.isWithin(pods[0].spec)) return false;
  }
  return true;
}

/** An old finding is left, so that scaling a workload does not restart it. One that would pass in silence is too. */
function isToBeFixed(resource: Resource, finding: Finding, settings: Settings, isUpdate: bool): bool {
  if (finding.patch === null || finding.isOld || finding.restsOnOthers) return false;
  if (!finding.isFixSafe && settings.mutate != "unsafe") return false;
  if (finding.severity < min<i32>(Severity.Warning, settings.failOn)) return false;
  return !isUpdate || isMutable(resource, finding);
}

/** This applies as many fixes as go together, and adds them to `fixed`. It gives null if there is none. */
export function withFixes(
  resource: Resource,
  findings: Finding[],
  settings: Settings,
  isUpdate: bool,
  fixed: Finding[],
): Resource | null {
  const edits = new Edits();
  const before = fixed.length;
  for (let i = 0; i < findings.length; i++) {
    if (isToBeFixed(resource, findings[i], settings, isUpdate) && edits.add(findings[i].patch!))
      fixed.push(findings[i]);
  }
  if (fixed.length == before) return null;
  const writer = new JsonWriter();
  edits.write(writer, resource.root);
  return resource.withRoot(parseJson(writer.toString()));
}
