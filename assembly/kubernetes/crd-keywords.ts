/** This file finds a keyword of a schema that has the wrong type, and so would check nothing. */
import { Node } from "../document/node";
import { isOneOf } from "../text/strings";

const NUMBERS = "minimum maximum multipleOf minLength maxLength minItems maxItems minProperties maxProperties";
const BRANCHES = "allOf anyOf oneOf";
const LISTS = "required enum x-kubernetes-validations x-kubernetes-list-map-keys";
const STRINGS = "pattern format x-kubernetes-list-type";
const BOOLEANS =
  "nullable exclusiveMinimum exclusiveMaximum x-kubernetes-int-or-string x-kubernetes-embedded-resource x-kubernetes-preserve-unknown-fields";

/** This gives the first one at any depth, or null. */
export function mistypedKeyword(schema: Node): Node | null {
  if (!schema.isMap()) return schema.exists() ? schema : null;
  for (let keyword = schema.firstChild; keyword !== null; keyword = keyword!.next) {
    const mistyped: Node | null = keyword.exists() ? mistypedIn(keyword) : null;
    if (mistyped !== null) return mistyped;
  }
  return null;
}

function mistypedIn(keyword: Node): Node | null {
  const name = keyword.key;
  if (name == "description") return null;
  if (name == "items" || name == "not" || (name == "additionalProperties" && !keyword.isBool()))
    return mistypedKeyword(keyword);
  if (!hasRightType(keyword, name)) return keyword;
  if (name != "properties" && !isOneOf(name, BRANCHES)) return null;
  for (let inner = keyword.firstChild; inner !== null; inner = inner!.next) {
    const mistyped = mistypedKeyword(inner);
    if (mistyped !== null) return mistyped;
  }
  return null;
}

function hasRightType(keyword: Node, name: string): bool {
  if (name == "type") return keyword.is("") || isOneOf(keyword.text, "string object array integer boolean number");
  if (name == "properties") return keyword.isMap();
  if (isOneOf(name, NUMBERS)) return keyword.isNumber();
  if (isOneOf(name, LISTS) || isOneOf(name, BRANCHES)) return keyword.isList();
  if (isOneOf(name, STRINGS)) return keyword.isString();
  return keyword.isBool() || !isOneOf(name, BOOLEANS);
}
