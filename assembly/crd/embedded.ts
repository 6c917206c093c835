/** What the server asks of an object within an object, whatever its schema says. */
import { isLabelKey, isLabelValue } from "../checks/label-syntax";
import { Node } from "../document/node";
import { keyOf } from "../document/repeated";
import { nearest } from "../text/nearest";
import { isOneOf, lowerCase, quote } from "../text/strings";
import { typeInWords } from "./types";
import { labelOf, Value } from "./value";
import { Verdict } from "./verdict";

const TEXT_FIELDS = "name generateName namespace selfLink uid resourceVersion creationTimestamp deletionTimestamp";
const OTHER_FIELDS =
  "labels annotations generation deletionGracePeriodSeconds ownerReferences finalizers managedFields";

export function checkEmbeddedResource(resource: Value, verdict: Verdict): void {
  if (resource.place !== resource.data) return;
  requireText(resource, "apiVersion", verdict);
  requireText(resource, "kind", verdict);
  const metadata = resource.data.get("metadata");
  if (!expect(resource, metadata, metadata.isMap(), "a map", verdict)) return;
  for (let field = metadata.firstChild; field !== null; field = field!.next) {
    const key = field.key;
    if (isOneOf(key, TEXT_FIELDS)) {
      expect(resource, field, field.isString(), "a string", verdict);
    } else if (key == "labels" || key == "annotations") {
      if (expect(resource, field, field.isMap(), "a map", verdict)) checkLabels(resource, field, verdict);
    } else if (!isOneOf(key, OTHER_FIELDS)) {
      const near = nearest(key, `${TEXT_FIELDS} ${OTHER_FIELDS}`.split(" "));
      const help = near != "" ? `rename it to ${quote(near)}` : "remove it";
      verdict.add(resource, keyOf(field), `${labelOf(metadata)} has the unknown field ${quote(key)}`, help);
    }
  }
}

function requireText(resource: Value, key: string, verdict: Verdict): void {
  const field = resource.get(key);
  const isMissing = field === null || !field.data.exists() || field.data.is("");
  if (isMissing)
    verdict.add(resource, resource.place.get(key), `${resource.label} lacks the required field "${key}"`, `set ${key}`);
  else expect(resource, field!.place, field!.data.isString(), "a string", verdict);
}

/** Whether the node is there and right. */
function expect(resource: Value, node: Node, isRight: bool, wanted: string, verdict: Verdict): bool {
  if (!isRight && node.exists())
    verdict.add(resource, node, `${labelOf(node)} is ${typeInWords(node)}, and should be ${wanted}`, `write ${wanted}`);
  return isRight;
}

function checkLabels(resource: Value, map: Node, verdict: Verdict): void {
  const areLabels = map.key == "labels";
  for (let entry = map.firstChild; entry !== null; entry = entry!.next) {
    if (!expect(resource, entry, entry.isString(), "a string", verdict)) continue;
    const help = "use at most 63 letters, digits and inner dots, hyphens and underscores";
    if (!isLabelKey(areLabels ? entry.key : lowerCase(entry.key)))
      verdict.add(resource, keyOf(entry), `${labelOf(map)} has the invalid key ${quote(entry.key)}`, help);
    else if (areLabels && !isLabelValue(entry.text))
      verdict.add(resource, entry, `${labelOf(entry)} is no valid label value`, help);
  }
}
