/** This file prunes and defaults an object, as the API server does before it validates. */
import { parseJson } from "../document/json-reader";
import { jsonString } from "../document/json-writer";
import { Node } from "../document/node";
import { Report } from "../engine/report";
import { hasForm } from "../schema/scalars";
import { objectMetaType } from "../schema/table";
import { UnknownFields } from "../schema/unknown-field";
import { TypeView } from "../schema/walk";
import { CrdView, Schema } from "./schema";
import { Value } from "./value";

/** The server keeps this much of `generateName`, and adds five characters. */
const LONGEST_NAME_PREFIX = 58;

export function decode(root: Node, schema: Schema, dropsStatus: bool, report: Report): Value {
  const metadata = new TypeView(objectMetaType(), report.kubernetesMinor);
  const unknown = new UnknownFields(report, root, new CrdView(schema, metadata));
  return decodeRoot(root, schema, dropsStatus, unknown);
}

/** The unknown fields of a stored object are dropped without a word. */
export function decodeStored(root: Node, schema: Schema, dropsStatus: bool): Value {
  return decodeRoot(root, schema, dropsStatus, null);
}

/** This adds a value of the stored object, which the manifest does not write. */
export function addStored(parent: Value, stored: Value): void {
  const place = parent.data.isList() ? parent.place.at(parent.children.length) : parent.place.get(stored.key);
  addChild(parent, stored.key, place, stored.data, stored.schema, !stored.schema.exists(), null);
}

function decodeRoot(root: Node, schema: Schema, dropsStatus: bool, unknown: UnknownFields | null): Value {
  const object = new Value(root, root, schema, null, "");
  addFields(object, schema.preservesUnknownFields(), unknown);
  for (let i = 0; dropsStatus && i < object.children.length; i++) {
    if (object.children[i].key == "status") object.children.splice(i, 1);
  }
  return object;
}

function addChild(
  parent: Value,
  key: string,
  place: Node,
  data: Node,
  schema: Schema,
  keeps: bool,
  to: UnknownFields | null,
): void {
  const fallback = schema.get("default");
  const isDefaulted = !data.exists() && fallback.exists() && !(data.isWritten() && schema.isNullable());
  const value = new Value(place, isDefaulted ? fallback : data, schema, parent, key);
  parent.children.push(value);
  if (value.data.size == 0 && !value.data.isMap()) return;
  // A wrong type is the fault, and not each field below it.
  const keepsUnknown = keeps || schema.preservesUnknownFields() || !hasForm(value.data, schema.form);
  if (value.data.isMap()) addFields(value, keepsUnknown, to);
  else addItems(value, keepsUnknown, to);
}

function addItems(list: Value, keepsUnknown: bool, unknown: UnknownFields | null): void {
  const schema = list.schema.items;
  for (let item = list.data.firstChild; item !== null; item = item!.next) {
    const place = list.place === list.data ? item : list.place.at(item.keySize);
    addChild(list, "", place, item, schema, keepsUnknown, unknown);
  }
}

function addFields(map: Value, keepsUnknown: bool, unknown: UnknownFields | null): void {
  const isWritten = map.place === map.data;
  const isResource = map.isResource();
  for (let entry = map.data.firstChild; entry !== null; entry = entry!.next) {
    const key = entry.key;
    const place = isWritten ? entry : map.place.get(key);
    const schema = map.schema.field(key);
    if (isResource && key == "metadata") {
      addMetadata(map, place, entry);
    } else if (schema.exists()) {
      if (entry.exists() || schema.isNullable() || schema.get("default").exists())
        addChild(map, key, place, entry, schema, false, unknown);
    } else if (keepsUnknown || (isResource && (key == "apiVersion" || key == "kind"))) {
      addChild(map, key, place, entry, schema, true, unknown);
    } else if (map.schema.takesAnyKey()) {
      addChild(map, key, place, entry, schema, false, unknown);
    } else if (isWritten && unknown !== null) {
      map.markFaulty();
      unknown.add(entry);
    }
  }
  for (let property = map.schema.properties.firstChild; property !== null; property = property!.next) {
    const schema = Schema.of(property);
    if (!schema.get("default").exists()) continue;
    const key = property.key;
    const entry = map.data.get(key);
    if (!entry.isWritten()) addChild(map, key, map.place.get(key), entry, schema, false, unknown);
  }
}

/** Of the metadata, a schema may restrict and a rule may read only the name. */
function addMetadata(resource: Value, place: Node, data: Node): void {
  if (!data.isMap()) return;
  const schema = resource.schema.property("metadata");
  const metadata = new Value(place, data, schema, resource, "metadata");
  resource.children.push(metadata);
  const prefix = data.get("generateName");
  const name = data.get("name");
  if (prefix.isString()) addName(metadata, "generateName", place.get("generateName"), prefix);
  if (name.text != "") {
    addName(metadata, "name", place.get("name"), name);
  } else if (prefix.text != "" && resource.parent === null) {
    addName(metadata, "name", prefix, parseJson(jsonString(`${prefix.text.substring(0, LONGEST_NAME_PREFIX)}bcdfg`)));
  }
  if (!resource.schema.isEmbeddedResource()) return;
  // An embedded resource's schema may describe any field of its metadata.
  for (let entry = data.firstChild; entry !== null; entry = entry!.next) {
    const key = entry.key;
    if (entry.exists() && key != "name" && key != "generateName")
      addChild(metadata, key, place.get(key), entry, schema.property(key), true, null);
  }
}

function addName(metadata: Value, key: string, place: Node, data: Node): void {
  metadata.children.push(new Value(place, data, metadata.schema.property(key), metadata, key));
}
