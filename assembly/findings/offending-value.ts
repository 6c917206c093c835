/** This words what a finding grants, for a baseline. Baselines store these texts, so their form can never change. */
import { Node } from "../document/node";
import { Container } from "../kubernetes/container";
import { mountedPath } from "../kubernetes/host-path";
import { embedsCredential, isSubject, MASK, mayBeSecret, mayQuoteCustom } from "../kubernetes/secrets";
import { Finding } from "./finding";
import { joinedInOrder } from "./grant";
import { Places } from "./places";

/** In a custom resource, only a pod's fields and a few others are known to be harmless. */
function isHarmless(node: Node, finding: Finding, places: Places): bool {
  if (mayBeSecret(node)) return false;
  if (places.resource.isBuiltIn() || places.podAround(finding) !== null) return true;
  return node.parent === places.resource.labels || (LOOKS_BEYOND_PODS > 0 && mayQuoteCustom(node));
}

/** This gives the text, unless it or the field that the finding is on may be secret. */
export function storable(text: string, finding: Finding, places: Places): string {
  const node = finding.node;
  if (text == "" || isSubject(node)) return text;
  return embedsCredential(text) || (node.scalar != "" && !isHarmless(node, finding, places)) ? MASK : text;
}

/** It has a line for each thing that is granted, so that a baseline still hides the finding when one of them has gone. */
export function offendingValue(finding: Finding, places: Places): string {
  const lines = [ownValue(finding, places)];
  const yielded = finding.yielded;
  for (let i = 0; yielded !== null && i < yielded.length; i++) {
    const line = yielded[i].granted !== null ? ownValue(yielded[i], places) : lines[0];
    if (line != lines[lines.length - 1] && line != lines[0]) lines.push(line);
  }
  const volume = finding.subject;
  const containers = finding.reachesNode && volume.has("hostPath") ? places.containersOf(finding) : ([] as Container[]);
  for (let i = 0; i < containers.length; i++) {
    const mounts = containers[i].get("volumeMounts").items();
    for (let j = 0; j < mounts.length; j++) {
      if (!mounts[j].get("name").is(volume.get("name").text)) continue;
      lines.push(storable(`mount: ${containers[i].name} ${mountedPath(mounts[j], volume)}`, finding, places));
    }
  }
  return lines.join("\n");
}

/** This gives its amount; else what it grants; else, if the rule says nothing, the value of its field. No list or map is stored. */
function ownValue(finding: Finding, places: Places): string {
  if (finding.amount != 0) {
    const thousandths = <i64>nearest(abs(finding.amount) * 1000);
    return storable(thousandths % 1000 == 0 ? (thousandths / 1000).toString() : `${thousandths}m`, finding, places);
  }
  const grants = finding.granted;
  if (grants === null) return finding.isDescribed ? "" : storable(finding.node.scalar, finding, places);
  const parts: string[] = [];
  for (let i = 0; i < grants.length; i++) {
    const field = grants[i].field;
    if (field !== null && (field.size > 0 || !isHarmless(field, finding, places))) continue;
    parts.push(`${grants[i].name}: ${storable(joinedInOrder(grants[i].values, ", "), finding, places)}`);
  }
  return joinedInOrder(parts, "; ");
}
