/**
 * This file writes a value for CEL, which needs the types that the schema gives. Where JSON cannot tell them, the value
 * is a pair: `["int", "3"]`, `["object", {…}]`. host/cel/values.ts reads it.
 */
import { JsonWriter } from "../document/json-writer";
import { isOneOf } from "../text/strings";
import { integerText } from "./identity";
import { Value } from "./value";

export function writeTyped(json: JsonWriter, value: Value): void {
  const type = typeOf(value);
  const data = value.data;
  if (type == "") {
    json.node(data);
    return;
  }
  json.open("[").string(type);
  if (data.isMap() || data.isList()) {
    json.open(data.isMap() ? "{" : "[");
    for (let i = 0; i < value.children.length; i++) {
      if (data.isMap()) json.key(value.children[i].key);
      writeTyped(json, value.children[i]);
    }
    json.close(data.isMap() ? "}" : "]");
  } else {
    json.string(data.isString() ? data.text : integerText(data));
  }
  json.close("]");
}

function typeOf(value: Value): string {
  const schema = value.schema;
  const data = value.data;
  if (data.isMap()) return schema.properties.exists() || value.isResource() ? "object" : "map";
  if (data.isList()) return isOneOf(schema.get("x-kubernetes-list-type").text, "set map") ? "unordered" : "list";
  if (data.isInteger()) return schema.hasType("number") ? "" : "int";
  const format = schema.get("format").text;
  return data.isString() && schema.hasType("string") && isOneOf(format, "date date-time duration byte") ? format : "";
}
