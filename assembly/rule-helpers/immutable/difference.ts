/** This file compares two values as the API server's semantic equality does. What could be equal counts as equal. */
import { literalsOf } from "../../kubernetes/substitution";
import { isOneOf, matchesGlob } from "../../sdk";
import { Shape, Value } from "./value";

/** Go holds these structs by value, so that an empty one is the same as none. */
const EMBEDDED = "metadata spec template resources devices podAffinityTerm preference";

/** The server rounds quantities to thousandths. */
const LEAST_DIFFERENCE = 0.00099;

export class Difference {
  constructor(
    readonly old: Value,
    readonly value: Value,
  ) {}
}

export function isSame(old: Value, value: Value): bool {
  return differenceOf(old, value) === null;
}

/** This gives the deepest place where they differ. Of several, it is the first that the new version writes. */
export function differenceOf(old: Value, value: Value): Difference | null {
  if (old.isUnknown || value.isUnknown) return null;
  if (old.isSet && value.isSet && old.shape != value.shape) return new Difference(old, value);
  const present = value.isSet ? value : old;
  if (present.shape == Shape.List) return differenceInLists(old, value);
  const isPointer = present.shape == Shape.Struct && !isOneOf(present.name, EMBEDDED);
  if (isPointer || present.shape == Shape.Scalar) {
    if (old.isSet != value.isSet) return new Difference(old, value);
    if (!isPointer) return isSameScalar(old, value) ? null : new Difference(old, value);
  }
  let unwritten: Difference | null = null;
  const keys = value.children.keys().concat(old.children.keys());
  for (let i = 0; i < keys.length; i++) {
    if (i >= value.children.size && value.children.has(keys[i])) continue;
    const difference = differenceOf(old.child(keys[i]), value.child(keys[i]));
    if (difference !== null && difference.value.node.exists()) return difference;
    if (unwritten === null) unwritten = difference;
  }
  return unwritten;
}

function differenceInLists(old: Value, value: Value): Difference | null {
  const olds = old.items;
  const items = value.items;
  // An item whose merge key is not known may have lost what the server added to it.
  if (old.hasStray || value.hasStray) return null;
  for (let i = 0; i < max(olds.length, items.length); i++) {
    const isPaired = i < min(olds.length, items.length);
    const difference = isPaired ? differenceOf(olds[i], items[i]) : null;
    if (isPaired && difference === null) continue;
    if (olds.length == items.length) return difference;
    return items.length > olds.length ? new Difference(old.child(""), items[i]) : new Difference(old, value);
  }
  return null;
}

function isSameScalar(old: Value, value: Value): bool {
  if (!isNaN(old.amount) || !isNaN(value.amount)) return abs(old.amount - value.amount) < LEAST_DIFFERENCE;
  return old.text == value.text || couldBeEqual(old.text, value.text);
}

function couldBeEqual(a: string, b: string): bool {
  const inA = literalsOf(a);
  const inB = literalsOf(b);
  if (inA.length == 1) return inB.length > 1 && matchesGlob(inB.join("*"), a);
  if (inB.length == 1) return matchesGlob(inA.join("*"), b);
  // The same variables get the same values, so the text around them decides.
  if (variablesIn(a, inA) == variablesIn(b, inB)) return false;
  const endOfA = inA[inA.length - 1];
  const endOfB = inB[inB.length - 1];
  return (inA[0].startsWith(inB[0]) || inB[0].startsWith(inA[0])) && (a.endsWith(endOfB) || b.endsWith(endOfA));
}

/** This gives the text without its `literals`. */
function variablesIn(text: string, literals: string[]): string {
  let variables = "";
  let at = literals[0].length;
  for (let i = 1; i < literals.length; i++) {
    const end = i == literals.length - 1 ? text.length - literals[i].length : text.indexOf(literals[i], at);
    variables += text.substring(at, end);
    at = end + literals[i].length;
  }
  return variables;
}
