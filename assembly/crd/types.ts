import { Node } from "../document/node";
import { Schema } from "./schema";
import { Value } from "./value";
import { Verdict } from "./verdict";

/** Whether the value has the type that the schema asks for. */
export function checkType(value: Value, schema: Schema, verdict: Verdict): bool {
  const data = value.data;
  if (!data.exists() && schema.isNullable()) return true;
  const wanted = unmetType(data, schema);
  if (wanted == "") return true;
  verdict.add(
    value,
    value.place,
    `${value.label} is ${typeInWords(data)}, and should be ${wanted}`,
    remedy(data, wanted),
  );
  return false;
}

/** In words, or "" if the data has the type. */
function unmetType(data: Node, schema: Schema): string {
  if (schema.isIntOrString()) return data.isString() || data.isInteger() ? "" : "a whole number or a string";
  const type = schema.get("type");
  if (type.is("string")) return data.isString() ? "" : "a string";
  if (type.is("object")) return data.isMap() ? "" : "a map";
  if (type.is("array")) return data.isList() ? "" : "a list";
  if (type.is("integer")) return data.isInteger() ? "" : "a whole number";
  if (type.is("boolean")) return data.isBool() ? "" : "true or false";
  return type.is("number") && !data.isNumber() ? "a number" : "";
}

export function typeInWords(data: Node): string {
  if (data.isString()) return "a string";
  if (data.isNumber())
    return data.isInteger() ? "a number" : abs(data.number) < 1e18 ? "a fraction" : "a number beyond 64 bits";
  return data.isBool() ? "a boolean" : data.shown;
}

function remedy(data: Node, wanted: string): string {
  if (!data.exists()) return "give it a value, or remove it";
  if (wanted.endsWith("a string") && (data.isNumber() || data.isBool())) return "put it in quotes";
  if (wanted == "a list") return 'start each item with "- "';
  return data.isString() && wanted != "a map" ? `write ${wanted}, without quotes` : `write ${wanted}`;
}
