/** This file adds to a manifest what outlasts its apply: the fields of the cluster's object that others have set. */
import { parseJson } from "../document/json-reader";
import { Node } from "../document/node";
import { isOneOf } from "../text/strings";
import { addStored } from "./decode";
import { identityOfNode } from "./identity";
import { identityByKeys, mapKeysOf } from "./lists";
import { Value } from "./value";

const DEPLOYERS = "kubectl kubectl-client-side-apply kustomize-controller argocd-controller helm helm-controller";

export function keepOthersFields(object: Value, stored: Value, managedFields: Node): void {
  const managers = managedFields.items().filter((manager) => !manager.has("subresource"));
  let deployers = managers.filter((manager) => isOneOf(manager.get("manager").text, DEPLOYERS));
  const appliers = managers.filter((manager) => manager.get("operation").is("Apply"));
  if (deployers.length == 0 && appliers.length == 1) deployers = appliers;
  const own: Node[] = [];
  const others: Node[] = [];
  for (let i = 0; i < managers.length; i++)
    (deployers.includes(managers[i]) ? own : others).push(managers[i].get("fieldsV1"));
  merge(object, stored, own, others);
}

/** `own` and `others` are the managers' records of their fields at this place. */
function merge(value: Value, stored: Value, own: Node[], others: Node[]): void {
  const keys = mapKeysOf(value.schema);
  const isGranular = value.data.isMap() ? !value.schema.get("x-kubernetes-map-type").is("atomic") : keys.length > 0;
  if (!isGranular || value.data.kind != stored.data.kind) return;
  const written = new Map<string, Value>();
  for (let i = 0; i < value.children.length; i++) written.set(nameOf(value.children[i], keys), value.children[i]);
  for (let i = 0; i < stored.children.length; i++) {
    const old = stored.children[i];
    if (value.parent === null && (old.key == "metadata" || old.key == "apiVersion")) continue;
    const name = nameOf(old, keys);
    const child = written.has(name) ? written.get(name) : null;
    const ownBelow = recordsOf(own, name, keys);
    const othersBelow = recordsOf(others, name, keys);
    if (child !== null && child.place.isWritten()) {
      merge(child, old, ownBelow, othersBelow);
    } else if (ownBelow.length == 0 || othersBelow.length > 0) {
      if (child !== null) value.children.splice(value.children.indexOf(child), 1);
      addStored(value, old);
    }
  }
}

function nameOf(child: Value, keys: string[]): string {
  return keys.length > 0 ? identityByKeys(child, keys) : child.key;
}

/** A record names a field as `f:NAME`, and an item as `k:` and the JSON of its keys. */
function recordsOf(records: Node[], name: string, keys: string[]): Node[] {
  const found: Node[] = [];
  for (let i = 0; i < records.length; i++) {
    if (keys.length == 0) {
      if (records[i].has(`f:${name}`)) found.push(records[i].get(`f:${name}`));
      continue;
    }
    for (let entry = records[i].firstChild; entry !== null; entry = entry!.next) {
      const fields = parseJson(entry.key.substring(2));
      let identity = "";
      for (let j = 0; j < keys.length; j++) identity += `${identityOfNode(fields.get(keys[j]))},`;
      if (identity == name) found.push(entry);
    }
  }
  return found;
}
