/** Rewrites the keywords of a JSON Schema that hold no further schema, as a CRD would have them. */

import { isDeepStrictEqual } from "node:util";
import { isListOf, isMap, isString, type Settings } from "../util/values.ts";

const TYPES = ["string", "integer", "number", "boolean", "object", "array", "null"];
const INT_OR_STRING = "x-kubernetes-int-or-string";
export const KEEPS_UNKNOWN = "x-kubernetes-preserve-unknown-fields";

const isNumber = (value: unknown): boolean => typeof value === "number";
const isBoolean = (value: unknown): boolean => typeof value === "boolean";
const isSchema = (value: unknown): boolean => isMap(value) || isBoolean(value);
const isType = (value: unknown): boolean => TYPES.includes(value as string);

function shapes(accepts: (value: unknown) => boolean, keywords: string): [string, typeof accepts][] {
  return keywords.split(" ").map((keyword) => [keyword, accepts]);
}

/** These mean the same in a CRD. */
const KEPT = new Map([
  ...shapes(isNumber, "minimum maximum multipleOf minLength maxLength minItems maxItems minProperties maxProperties"),
  ...shapes(isString, "pattern format x-kubernetes-list-type"),
  ...shapes(isListOf(isString), "required x-kubernetes-list-map-keys"),
  ...shapes(Array.isArray, "enum x-kubernetes-validations"),
  ...shapes(isBoolean, `nullable ${INT_OR_STRING} x-kubernetes-embedded-resource`),
]);

const SHAPES = new Map([
  ...KEPT,
  ...shapes((value) => [value].flat().every(isType), "type"),
  ...shapes((value) => isNumber(value) || isBoolean(value), "exclusiveMinimum exclusiveMaximum"),
  ...shapes(isMap, "properties patternProperties dependencies dependentRequired dependentSchemas"),
  ...shapes(Array.isArray, "allOf anyOf oneOf prefixItems"),
  ...shapes(isSchema, "not if then else contains propertyNames additionalProperties additionalItems"),
  ...shapes((value) => isSchema(value) || Array.isArray(value), "items"),
  ...shapes(isString, "$ref"),
]);

/** Passing over one of these could make a valid object fail a `oneOf` or a `not`. */
const UNSUPPORTED = [
  "$dynamicRef",
  "$recursiveRef",
  "unevaluatedItems",
  "unevaluatedProperties",
  "minContains",
  "maxContains",
];

/** Says why the schema cannot be used, as far as its own keywords tell. */
export function flawOf(schema: Settings): string | undefined {
  for (const [keyword, value] of Object.entries(schema)) {
    if (UNSUPPORTED.includes(keyword) && value !== true) return `it uses ${keyword}, which is not supported`;
    if (value !== null && SHAPES.get(keyword)?.(value) === false)
      return `one of its "${keyword}" keywords is malformed`;
  }
  return undefined;
}

/** Says whether the schema has a keyword that restricts values, other than those named. */
export function restrictsBeyond(schema: Settings, ...passedOver: string[]): boolean {
  const restricts = (keyword: string): boolean => SHAPES.has(keyword) || ["const", "uniqueItems"].includes(keyword);
  return Object.keys(schema).some((keyword) => restricts(keyword) && !passedOver.includes(keyword));
}

/** Converters write an int-or-string or a quantity as a choice of bare types, which reads better as a list of them. */
export function withTypeList(schema: Settings): Settings {
  const keyword = schema.oneOf ? "oneOf" : "anyOf";
  const branches = schema[keyword];
  const isBare = (branch: unknown): branch is Settings =>
    isMap(branch) && !!branch.type && !restrictsBeyond(branch, "type");
  if (schema.format === "int-or-string") return { ...schema, format: undefined, type: ["integer", "string"] };
  if (schema.type || !isListOf(isBare, 1)(branches)) return schema;
  const types = branches.flatMap(({ type }) => type);
  const overlap = types.includes("integer") && types.includes("number");
  return overlap && keyword === "oneOf" ? schema : { ...schema, [keyword]: undefined, type: types };
}

/** Gives the keywords, and adds to `branches` what one schema of a CRD cannot say. */
export function valueKeywordsOf(schema: Settings, branches: Settings[]): Settings {
  const kept: Settings = {};
  for (const keyword of Object.keys(schema))
    if (KEPT.has(keyword) && schema[keyword] !== null) kept[keyword] = schema[keyword];
  if ("const" in schema) kept.enum = [schema.const];
  if (schema.uniqueItems === true) kept["x-kubernetes-list-type"] ??= "set";
  for (const [bound, exclusive] of [
    ["minimum", "exclusiveMinimum"],
    ["maximum", "exclusiveMaximum"],
  ] as const) {
    if (isNumber(schema[exclusive])) branches.push({ [bound]: schema[exclusive], [exclusive]: true });
    else if (schema[exclusive] === true) kept[exclusive] = true;
  }

  const listed = [...new Set([schema.type ?? []].flat() as string[])];
  const types = listed.filter((type) => type !== "null" && !(type === "integer" && listed.includes("number"))).sort();
  if (listed.includes("null")) kept.nullable = true;
  if (isDeepStrictEqual(types, ["integer", "string"])) kept[INT_OR_STRING] = true;
  else if (types.length > 1) branches.push({ anyOf: types.map((type) => ({ type })) });
  else if (types.length === 1) kept.type = types[0];
  else if (listed.length > 0) branches.push({ not: {} });
  // A CRD's enum never takes null, and a branch is not asked about one.
  if (Array.isArray(kept.enum) && (listed.includes("null") || kept.enum.includes(null))) {
    branches.push({ enum: kept.enum });
    kept.enum = undefined;
  }
  return kept;
}
