import { Node } from "../document/node";
import {
  A_BOOLEAN,
  A_LIST,
  A_MAP,
  A_NUMBER,
  A_STRING,
  A_WHOLE_NUMBER,
  A_WHOLE_NUMBER_OR_STRING,
  placeOf,
  reportMissingField,
  reportWrongType,
} from "../schema/wording";
import { Schema } from "./schema";
import { Value } from "./value";
import { Verdict } from "./verdict";

/** Whether the value has the type that the schema asks for. */
export function checkType(value: Value, schema: Schema, verdict: Verdict): bool {
  const data = value.data;
  if (!data.exists() && schema.isNullable()) return true;
  const wanted = unmetType(data, schema);
  if (wanted == "") return true;
  if (wanted.startsWith(A_WHOLE_NUMBER) && data.number == floor(data.number))
    verdict.add(value, value.place, `${value.label} does not fit in 64 bits`, "keep it within ±9223372036854775807");
  else addWrongType(value, wanted, verdict);
  return false;
}

export function addWrongType(value: Value, wanted: string, verdict: Verdict): void {
  verdict
    .add(value, value.place, `${value.label} must be ${wanted}`)
    .wordedBy((report, fault) => reportWrongType(report, fault.node, fault.details[0]), [wanted]);
}

export function addMissingField(map: Value, key: string, verdict: Verdict): void {
  const field = map.place.get(key);
  verdict
    .add(map, field, `${placeOf(field)} is required`)
    .wordedBy((report, fault) => reportMissingField(report, fault.node));
}

/** In words, or "" if the data has the type. */
function unmetType(data: Node, schema: Schema): string {
  if (schema.isIntOrString()) return data.isString() || data.isInteger() ? "" : A_WHOLE_NUMBER_OR_STRING;
  const type = schema.get("type");
  if (type.is("string")) return data.isString() ? "" : A_STRING;
  if (type.is("object")) return data.isMap() ? "" : A_MAP;
  if (type.is("array")) return data.isList() ? "" : A_LIST;
  if (type.is("integer")) return data.isInteger() ? "" : A_WHOLE_NUMBER;
  if (type.is("boolean")) return data.isBool() ? "" : A_BOOLEAN;
  return type.is("number") && !data.isNumber() ? A_NUMBER : "";
}
