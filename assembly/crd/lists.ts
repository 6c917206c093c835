/** This file checks lists that are sets, or maps by some of their items' fields. */
import { inWords, spell } from "../text/strings";
import { identityOfValue } from "./identity";
import { Schema } from "./schema";
import { Value } from "./value";
import { Verdict } from "./verdict";

/** This gives no keys unless the list is a map. */
export function mapKeysOf(list: Schema): string[] {
  return list.get("x-kubernetes-list-type").is("map") ? list.get("x-kubernetes-list-map-keys").strings() : [];
}

export function checkUniqueItems(list: Value, schema: Schema, verdict: Verdict): void {
  const type = schema.get("x-kubernetes-list-type");
  if (list.children.length < 2 || !(type.is("set") || type.is("map"))) return;
  const keys = mapKeysOf(schema);
  const firstWith = new Map<string, i32>();
  for (let i = 0; i < list.children.length; i++) {
    const item = list.children[i];
    const identity = type.is("set") ? identityOfValue(item) : identityByKeys(item, keys);
    if (identity == "") continue;
    if (firstWith.has(identity)) reportRepeat(list, item, firstWith.get(identity), keys, verdict);
    else firstWith.set(identity, i);
  }
}

/** This gives "" for an item that lacks a key. A key is required or has a default, so that is a fault of its own. */
export function identityByKeys(item: Value, keys: string[]): string {
  let identity = "";
  for (let i = 0; i < keys.length; i++) {
    const field = item.get(keys[i]);
    if (field === null) return "";
    identity += `${identityOfValue(field)},`;
  }
  return identity;
}

function reportRepeat(list: Value, item: Value, first: i32, keys: string[], verdict: Verdict): void {
  if (keys.length == 0) {
    const message = `${item.label} repeats item ${first}, and the list is a set`;
    verdict.add(list, message, "remove one of them", false, item.place);
    verdict.insistOnLast();
    return;
  }
  const names = inWords(
    keys.map<string>((key) => spell(key)),
    "and",
  );
  const message = `${item.label} has the same ${names} as item ${first}`;
  const related = [item.place];
  for (let i = 1; i < keys.length; i++) related.push(item.place.get(keys[i]));
  verdict.add(list, message, "change or remove one of them", false, item.place.get(keys[0]).or(item.place)).related =
    related;
  verdict.insistOnLast();
}
