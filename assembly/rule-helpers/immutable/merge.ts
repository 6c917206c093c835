/** This file works out what an apply makes of a stored object: the applier's fields go, and all others stay. */
import { Form } from "../../schema/table";
import { isOneOf, Node, parseJson } from "../../sdk";
import { disown } from "./defaults";
import { mergeKeyOf, Shape, Value } from "./value";

/** This says how it is known which fields the applier owns. */
export const enum Record {
  /** The old version is a manifest, or the stored object has its `managedFields` from a server-side apply. */
  Exact,
  /** A client-side apply has left the old manifest in an annotation. */
  LastApplied,
  /** Helm has sent whole objects or patches, so the server counts its own defaults as Helm's. Or there is no record. */
  Loose,
}

const APPLIERS = "kubectl kustomize-controller argocd-controller helm helm-controller";

/** This marks what the applier owns in an object that a cluster gave. */
export function markOwned(stored: Value): Record {
  disown(stored);
  const metadata = stored.node.get("metadata");
  const managers = metadata.get("managedFields").items();
  let applier: Node | null = null;
  let helm: Node | null = null;
  const strangers: Node[] = [];
  for (let i = 0; i < managers.length; i++) {
    const manager = managers[i];
    const name = manager.get("manager").text;
    if (manager.has("subresource")) continue;
    if (!manager.get("operation").is("Apply")) helm = isOneOf(name, "helm helm-controller") ? manager : helm;
    else if (isOneOf(name, APPLIERS)) applier = manager;
    else strangers.push(manager);
  }
  if (applier === null && helm !== null) {
    markManaged(stored, helm.get("fieldsV1"), true);
    return Record.Loose;
  }
  const lastApplied = parseJson(metadata.get("annotations", "kubectl.kubernetes.io/last-applied-configuration").text);
  if (applier === null && lastApplied.isMap()) {
    markWritten(stored, Value.read(lastApplied, stored.type!, stored.name));
    return Record.LastApplied;
  }
  if (applier === null && strangers.length == 1) applier = strangers[0];
  if (applier === null) return Record.Loose;
  markManaged(stored, applier.get("fieldsV1"), true);
  // A field that another manager shares outlasts the applier's claim.
  for (let i = 0; i < managers.length; i++) {
    if (managers[i] !== applier) markManaged(stored, managers[i].get("fieldsV1"), false);
  }
  return Record.Exact;
}

function markManaged(value: Value, fields: Node, isOwned: bool): void {
  value.isOwned = isOwned;
  for (let entry = fields.firstChild; entry !== null; entry = entry!.next) {
    const name = entry.key.substring(2);
    const key = entry.key.startsWith("k:") ? mergeKeyOf(value.name, parseJson(name)) : name;
    if (value.children.has(key)) markManaged(value.children.get(key), entry, isOwned);
  }
}

function markWritten(value: Value, written: Value): void {
  value.isOwned = true;
  const keys = written.children.keys();
  for (let i = 0; i < keys.length; i++) {
    if (value.children.has(keys[i])) markWritten(value.children.get(keys[i]), written.children.get(keys[i]));
  }
}

/** These maps and structs are replaced whole. */
function isAtomic(value: Value, record: Record): bool {
  if (value.shape == Shape.List) return !value.isKeyed;
  if (value.type !== null && value.type!.form == Form.Any) return true;
  return isOneOf(value.name, "selector roleRef dataSource") || (value.name == "nodeSelector" && record == Record.Exact);
}

/** This adds to `written` what stays of `stored`. An item that others have added to a list is taken out of both. */
export function merge(stored: Value, written: Value, record: Record): void {
  const keys = stored.children.keys();
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const old = stored.children.get(key);
    if (written.children.has(key)) {
      const value = written.children.get(key);
      if (value.shape == old.shape && !isAtomic(old, record)) merge(old, value, record);
      if (!value.isAbsent || old.shape <= Shape.Scalar) continue;
    }
    if (stored.isKeyed) {
      if (!old.isOwned) stored.children.delete(key);
      continue;
    }
    // A null is a claim to the field, so it takes nothing from a struct or a list that others have filled.
    const isClaimed = written.children.has(key);
    const goesWhole = (record != Record.Loose && !isClaimed) || old.shape <= Shape.Scalar || isAtomic(old, record);
    if (old.isOwned && goesWhole) continue;
    const kept = old.copyTo(written.node.get(key));
    if (isAtomic(old, record)) disown(old);
    merge(old, kept, record);
    if (!old.isOwned || kept.children.size > 0) written.children.set(key, kept);
  }
}
