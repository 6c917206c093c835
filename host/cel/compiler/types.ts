/** The types of CEL's checker, and those that the API server derives from the schema of a CRD. */

export interface Type {
  /**
   * `dyn` is CEL's type for a value that is known only at run time. `unknown` stands where we cannot tell what the
   * server infers, and so fits everything.
   */
  kind: string;
  /** These are a list's items, a map's values, or what an optional holds. */
  element?: Type;
  /** Only the keys of a map from a schema are known. */
  key?: Type;
  fields?: Map<string, Type>;
  /** This is the most characters, items or entries that the server reckons with, and 0 where we cannot tell. */
  size: number;
}

export const UNKNOWN: Type = { kind: "unknown", size: 0 };
export const DYN: Type = { kind: "dyn", size: 0 };

export function typeNamed(kind: string, size = 0, element?: Type): Type {
  return { kind, size, element };
}

export function objectType(fields: Record<string, Type>): Type {
  return { kind: "object", size: 0, fields: new Map(Object.entries(fields)) };
}

export function isOpen({ kind }: Type): boolean {
  return kind === "dyn" || kind === "unknown";
}

const NEVER_NULL = ["bool", "int", "uint", "double", "string", "bytes", "list", "map"];

/** Says whether the checker could take both for one type. */
export function areAlike(a: Type, b: Type): boolean {
  if (isOpen(a) || isOpen(b)) return true;
  if (a.kind === "null" || b.kind === "null") return !NEVER_NULL.includes(a.kind) && !NEVER_NULL.includes(b.kind);
  return a.kind === b.kind && (!a.element || !b.element || areAlike(a.element, b.element));
}

/** This is the part of a schema that the module sends. It leaves out optional fields that no rule names. */
export interface Schema {
  type?: string;
  format?: string;
  enum?: unknown[];
  maxLength?: number;
  maxItems?: number;
  maxProperties?: number;
  required?: string[];
  hasDefault?: boolean;
  items?: Schema;
  additionalProperties?: Schema;
  properties?: Record<string, Schema>;
  "x-kubernetes-int-or-string"?: boolean;
  "x-kubernetes-embedded-resource"?: boolean;
}

/** Without a bound, a value is taken to fill the largest request. */
export const LARGEST_REQUEST = 3 * 1024 * 1024;
const LONGEST_TEXT = LARGEST_REQUEST - 2;
const BYTES_A_CHARACTER = 4;

/** `leastBytes` is the size of the shortest JSON of that type. */
export type Declared = Type & { leastBytes: number };

const FIXED: Record<string, Declared> = {
  boolean: { kind: "bool", size: 0, leastBytes: 4 },
  integer: { kind: "int", size: 0, leastBytes: 1 },
  number: { kind: "double", size: 0, leastBytes: 1 },
  "string duration": { kind: "duration", size: 32, leastBytes: 3 },
  "string date": { kind: "timestamp", size: 12, leastBytes: 12 },
  "string date-time": { kind: "timestamp", size: 32, leastBytes: 21 },
};

const RESERVED_WORDS =
  "true false null in as break const continue else for function if import let loop package namespace return var void while";
const ESCAPES: Record<string, string> = { __: "__underscores__", ".": "__dot__", "-": "__dash__", "/": "__slash__" };

/** A value without a type, such as one that only preserves unknown fields, is hidden from CEL. */
export function declaredType(schema: Schema, isRoot = false): Declared | undefined {
  const { type = "", format, maxLength } = schema;
  const longest = maxLength === undefined ? undefined : maxLength * BYTES_A_CHARACTER;
  if (schema["x-kubernetes-int-or-string"]) return { kind: "dyn", size: longest ?? LONGEST_TEXT, leastBytes: 1 };
  const fixed = FIXED[type === "string" ? `string ${format}` : type];
  if (fixed?.kind) return fixed;
  if (type === "string") {
    if (format === "byte") return { kind: "bytes", size: maxLength ?? LONGEST_TEXT, leastBytes: 2 };
    const longestChoice = [schema.enum].flat().reduce<number>((most, word) => Math.max(most, `${word}`.length), 0);
    return { kind: "string", size: longest ?? (schema.enum ? longestChoice : LONGEST_TEXT), leastBytes: 2 };
  }
  if (type === "array") return collection("list", schema.items, schema.maxItems, 1);
  if (type !== "object") return undefined;
  if (schema.additionalProperties) return collection("map", schema.additionalProperties, schema.maxProperties, 6);
  return declaredObject(isRoot || schema["x-kubernetes-embedded-resource"] ? asResource(schema) : schema);
}

function collection(
  kind: string,
  inner: Schema | undefined,
  most: number | undefined,
  gap: number,
): Declared | undefined {
  const element = inner && declaredType(inner);
  const key = kind === "map" ? typeNamed("string") : undefined;
  return (
    element && {
      kind,
      element,
      key,
      size: most ?? Math.floor(LONGEST_TEXT / (element.leastBytes + gap)),
      leastBytes: 2,
    }
  );
}

/** The server may replace the schemas of these fields, so their own bounds are the least that it reckons with. */
function asResource(schema: Schema): Schema {
  const text = { type: "string" };
  const properties = { name: text, generateName: text, ...schema.properties?.metadata?.properties };
  return {
    ...schema,
    properties: { apiVersion: text, kind: text, ...schema.properties, metadata: { type: "object", properties } },
  };
}

function declaredObject({ properties = {}, required }: Schema): Declared {
  const fields = new Map<string, Type>();
  let leastBytes = 2;
  for (const [name, property] of Object.entries(properties)) {
    const type = declaredType(property);
    if (!type) continue;
    fields.set(
      name.replace(/__|[./-]/g, (sign) => ESCAPES[sign] ?? sign),
      type,
    );
    if (RESERVED_WORDS.split(" ").includes(name)) fields.set(`__${name}__`, type);
    if ([required].flat().includes(name) && !property.hasDefault) leastBytes += name.length + type.leastBytes + 4;
  }
  return { kind: "object", size: 0, fields, leastBytes };
}
