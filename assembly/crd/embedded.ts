/** This file knows what the server asks of an object within an object, whatever its schema says. */

import { Node } from "../document/node";
import { keyOf } from "../document/repeated";
import { isLabelKey, isLabelValue } from "../kubernetes/label-syntax";
import { Form } from "../schema/table";
import { placeOf } from "../schema/wording";
import { lowerCase, quote } from "../text/strings";
import { Value } from "./value";
import { Verdict } from "./verdict";

const LABEL_HELP = "use at most 63 letters, digits and inner dots, hyphens and underscores";

export function checkEmbeddedResource(resource: Value, verdict: Verdict): void {
  if (resource.place !== resource.data) return;
  requireText(resource, "apiVersion", verdict);
  requireText(resource, "kind", verdict);
  const metadata = resource.data.get("metadata");
  verdict.embeddedMetadata.push(metadata);
  checkLabels(resource, metadata.get("labels"), verdict);
  checkLabels(resource, metadata.get("annotations"), verdict);
}

function requireText(resource: Value, key: string, verdict: Verdict): void {
  const field = resource.get(key);
  if (field === null || !field.data.exists() || field.data.is("")) verdict.addMissingField(resource, key);
  else if (!field.data.isString() && !field.isFaulty) verdict.addWrongType(field, Form.String);
}

function checkLabels(resource: Value, map: Node, verdict: Verdict): void {
  const areLabels = map.key == "labels";
  const entries = map.entries();
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    if (!isLabelKey(areLabels ? entry.key : lowerCase(entry.key)))
      verdict.add(resource, `${placeOf(map)} has the invalid key ${quote(entry.key)}`, LABEL_HELP, false, keyOf(entry));
    else if (areLabels && !isLabelValue(entry.text))
      verdict.add(resource, `${placeOf(entry)} is no valid label value`, LABEL_HELP, false, entry);
  }
}
