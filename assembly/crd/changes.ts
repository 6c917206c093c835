/** This file finds the part of a change that a transition rule objects to, and whether that part is known. */
import { Node } from "../document/node";
import { hasVariable } from "../kubernetes/substitution";
import { identityOfValue } from "./identity";
import { Value } from "./value";

function differs(value: Value, old: Value | null): bool {
  return old === null || (!value.isUnchanged && identityOfValue(value) != identityOfValue(old));
}

/** This gives the first field that is changed, added or removed. Where the rule has `words` for some fields, it is one of them. */
export function changedPlace(value: Value, words: string[]): Node {
  const old = value.old;
  if (old === null) return value.place;
  const keys = value.data.isMap() ? value.children.concat(old.children).map<string>((child) => child.key) : [];
  let namesFields = false;
  for (let i = 0; i < keys.length; i++) namesFields = namesFields || words.includes(keys[i]);
  for (let i = 0; i < value.children.length; i++) {
    const child = value.children[i];
    const isRead = (!namesFields || words.includes(child.key)) && !(value.parent === null && child.key == "apiVersion");
    if (isRead && (child.old !== null || value.data.isMap()) && differs(child, child.old || old.get(child.key)))
      return changedPlace(child, words);
  }
  for (let i = 0; i < keys.length; i++) {
    if ((!namesFields || words.includes(keys[i])) && value.get(keys[i]) === null) return value.place.get(keys[i]);
  }
  return value.place;
}

/** This says whether a variable is added, removed or changed, so that the two values may be the same after all. */
export function changesVariable(value: Value, old: Value, words: string[]): bool {
  return variablesIn(value, words, []).sort().join("\n") != variablesIn(old, words, []).sort().join("\n");
}

function variablesIn(value: Value, words: string[], found: string[]): string[] {
  if (hasVariable(value.data.text)) found.push(`${value.key} ${value.data.text}`);
  let namesFields = false;
  for (let property = value.schema.properties.firstChild; property !== null; property = property!.next)
    namesFields = namesFields || words.includes(property.key);
  for (let i = 0; i < value.children.length; i++) {
    if (!namesFields || words.includes(value.children[i].key)) variablesIn(value.children[i], words, found);
  }
  return found;
}
