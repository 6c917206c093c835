export interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  default?: unknown;
  enum?: unknown[];
  pattern?: string;
  required?: string[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  "x-kubernetes-group-version-kind"?: { group: string; version: string; kind: string }[];
  "x-kubernetes-int-or-string"?: boolean;
  "x-kubernetes-preserve-unknown-fields"?: boolean;
}

/** The keys are short names. */
export type Definitions = Map<string, Schema>;

/** Kubernetes decodes these types with code of their own. */
const SPECIAL_TYPES: Record<string, string> = {
  "api.resource.Quantity": "quantity",
  "util.intstr.IntOrString": "int-or-string",
  "meta.v1.Time": "time",
  "meta.v1.MicroTime": "microtime",
  "meta.v1.FieldsV1": "any",
  "pkg.runtime.RawExtension": "any",
  "apiextensions.v1.JSON": "any",
  "apiextensions.v1.JSONSchemaPropsOrStringArray": "any",
  "apiextensions.v1.JSONSchemaPropsOrArray": "any",
  "apiextensions.v1.JSONSchemaPropsOrBool": "any",
};

/** `io.k8s.api.core.v1.Pod` becomes `core.v1.Pod`. */
export function shortName(name: string): string {
  return name.split(".").slice(-3).join(".");
}

export function byShortName(schemas: Record<string, Schema>): Definitions {
  return new Map(Object.entries(schemas).map(([name, schema]) => [shortName(name), schema]));
}

/** This uses the table's notation. `nested` names an object with properties, or an enum, that is written in place. */
export function typeOf(schema: Schema, nested: (schema: Schema) => string | undefined = () => undefined): string {
  if (schema.$ref) return SPECIAL_TYPES[shortName(schema.$ref)] ?? shortName(schema.$ref);
  const named = nested(schema);
  if (named) return named;
  const { items, additionalProperties: values, format } = schema;
  if (items) return `[]${typeOf(items, nested)}`;
  if (typeof values === "object") return `{}${typeOf(values, nested)}`;
  if (schema["x-kubernetes-int-or-string"]) return schema.pattern ? "quantity" : "int-or-string";
  const type = [schema.type].flat()[0];
  if (type === "string") return format === "byte" ? "bytes" : format === "date-time" ? "time" : "string";
  if (type === "integer") return format === "int32" ? "int32" : "int64";
  return type === "boolean" || type === "number" ? type : "any";
}
