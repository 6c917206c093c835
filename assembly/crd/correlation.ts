/** This file pairs each value of an object with the one that it replaces, as the API server does in an update. */
import { Node } from "../document/node";
import { Resource } from "../kubernetes/resource";
import { isEncrypted } from "../schema/built-in";
import { decodeStored } from "./decode";
import { identityOfValue } from "./identity";
import { identityByKeys, mapKeysOf } from "./lists";
import { keepOthersFields } from "./ownership";
import { Value } from "./value";
import { Verdict } from "./verdict";

/** This sets `old` and `isUnchanged` throughout `object`, unless the previous version cannot be read. */
export function correlateWith(previous: Resource, object: Value, dropsStatus: bool, verdict: Verdict): void {
  if (isEncrypted(previous)) return;
  const old = decodeStored(previous.root, object.schema, dropsStatus);
  const delivery = previous.delivery;
  verdict.dropsStatus = dropsStatus;
  verdict.isFinal = delivery !== null && delivery.isFinal;
  if (delivery !== null && delivery.facts.get("isPreviousLive").isTrue())
    keepOthersFields(object, old, previous.metadata.get("managedFields"));
  correlate(object, old);
}

/** An object of another version is converted first, and only its webhook knows the result. */
export function needsConversion(previous: Resource, conversion: Node): bool {
  const stored = previous.root.get("apiVersion");
  return stored.exists() && !stored.is(previous.apiVersion) && conversion.get("strategy").is("Webhook");
}

function correlate(value: Value, old: Value): void {
  value.old = old;
  const keys = mapKeysOf(value.schema);
  if (value.data.isMap() && old.data.isMap()) {
    for (let i = 0; i < value.children.length; i++) {
      const child = value.children[i];
      const before = old.get(child.key);
      if (before !== null && child.schema.exists()) correlate(child, before);
    }
  } else if (value.data.isList() && old.data.isList() && keys.length > 0) {
    const byKeys = new Map<string, Value>();
    for (let i = old.children.length - 1; i >= 0; i--)
      byKeys.set(identityByKeys(old.children[i], keys), old.children[i]);
    for (let i = 0; i < value.children.length; i++) {
      const identity = identityByKeys(value.children[i], keys);
      if (identity != "" && byKeys.has(identity)) correlate(value.children[i], byKeys.get(identity));
    }
  } else {
    // The items of any other list have no old values, and are unchanged only as a whole.
    if (identityOfValue(value) == identityOfValue(old)) markUnchanged(value);
    return;
  }
  // A field without a schema has no old value, so the server takes whatever holds one for changed.
  value.isUnchanged =
    value.children.length == old.children.length && value.children.every((child) => child.isUnchanged);
}

function markUnchanged(value: Value): void {
  value.isUnchanged = true;
  for (let i = 0; i < value.children.length; i++) markUnchanged(value.children[i]);
}
