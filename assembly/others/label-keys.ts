/** Selectors and labels find each other through these index keys, without trying every pair. */

import { JsonWriter } from "../document/json-writer";
import { Node } from "../document/node";
import { Selector } from "../kubernetes/selector";
import { joined } from "../text/units";

/** All labels have this key, for selectors that ask for nothing in particular. */
export const EVERY = "";

/** The keys are `EVERY`, and `key` and `key=value` for each label. */
export function keysOfLabels(labels: Node): string[] {
  const keys = [EVERY];
  for (let label = labels.isMap() ? labels.firstChild : null; label !== null; label = label!.next) {
    const key = label.key;
    keys.push(key);
    keys.push(joined(key, "=", label.scalar));
  }
  return keys;
}

/** Labels that the selector matches have a key from every one of these groups. */
export function anchorsOf(selector: Selector): string[][] {
  const anchors = selector.matchLabels.entries().map<string[]>((label) => [joined(label.key, "=", label.scalar)]);
  const expressions = selector.matchExpressions.items();
  for (let i = 0; i < expressions.length; i++) {
    const key = expressions[i].get("key").text;
    const operator = expressions[i].get("operator");
    if (operator.is("Exists")) anchors.push([key]);
    if (!operator.is("In")) continue;
    const keys = new Set<string>();
    const values = expressions[i].get("values").strings();
    for (let j = 0; j < values.length; j++) keys.add(`${key}=${values[j]}`);
    anchors.push(keys.values());
  }
  if (anchors.length == 0) anchors.push([EVERY]);
  return anchors;
}

/** Selectors that are written alike give the same text. */
export function spellingOf(selector: Selector): string {
  return new JsonWriter().node(selector.matchLabels).node(selector.matchExpressions).toString();
}
