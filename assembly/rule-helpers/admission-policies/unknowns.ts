/** This file marks the parts of an object that files cannot tell. A reason completes "it needs …". */
import { Node } from "../../sdk";
import { Shape, Value } from "../immutable/value";

export const FILLED_IN_LATER = "a value that is filled in later";
export const SET_BY_CLUSTER = "a value that the cluster sets";
export const NAMESPACE_UNKNOWN = "the namespace, which the object does not name";

function put(holder: Value, key: string, reason: string, mayBeAbsent: bool): void {
  const value = new Value(Shape.Unknown, Node.missing(), null, key);
  value.text = reason;
  value.isDefault = mayBeAbsent;
  if (holder.isSet) holder.children.set(key, value);
}

/** Each of the space-separated fields that is not written gets a value that is not known. */
export function willHave(
  holder: Value,
  keys: string,
  reason: string = SET_BY_CLUSTER,
  mayBeAbsent: bool = false,
): void {
  const each = keys.split(" ");
  for (let i = 0; i < each.length; i++) {
    if (!holder.children.has(each[i]) || holder.children.get(each[i]).isAbsent)
      put(holder, each[i], reason, mayBeAbsent);
  }
}

/** Of these it is not even known whether they get one. */
export function mayHave(holder: Value, keys: string, reason: string = SET_BY_CLUSTER): void {
  willHave(holder, keys, reason, true);
}
