/** This file adds KubeRay's kinds, from its CRDs. What they embed of Kubernetes refers to the built-in types. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";
import { elementOf, enumOf, type Fields, type Table } from "../../host/pack/compiler/schema-table.ts";
import { type Schema, typeOf } from "./openapi.ts";

interface Definition {
  spec: { group: string; names: { kind: string }; versions: { name: string; schema: { openAPIV3Schema: Schema } }[] };
}

const EMBEDDED_TYPES = [
  ...["PodTemplateSpec", "Service", "EnvVar", "EnvVarSource", "EnvFromSource", "VolumeMount"].map(
    (name) => `core.v1.${name}`,
  ),
  ...["ResourceRequirements", "SecurityContext"].map((name) => `core.v1.${name}`),
  ...["IngressTLS", "NetworkPolicyIngressRule", "NetworkPolicyEgressRule"].map((name) => `networking.v1.${name}`),
];

function innermost(schema: Schema): Schema {
  const inner = schema.items ?? schema.additionalProperties;
  return typeof inner === "object" ? innermost(inner) : schema;
}

/** This says whether `type` has every field of `schema`, at every depth. */
function covers(table: Table, type: string, schema: Schema): boolean {
  return Object.entries(innermost(schema).properties ?? {}).every(([key, property]) => {
    const field = table.types.get(elementOf(type))?.get(key);
    return field !== undefined && covers(table, field.type, property);
  });
}

function embeddedType(table: Table, schema: Schema): string | undefined {
  const size = Object.keys(schema.properties ?? {}).length;
  // A small type of Ray's own can be a part of a built-in one by chance.
  const isMostOf = (type: string): boolean => size > (table.types.get(type)?.size ?? 0) * 0.7;
  return EMBEDDED_TYPES.find((type) => isMostOf(type) && covers(table, type, schema));
}

/** This gives the name of the type, which is that of an equal one if there is any. */
function addType(table: Table, name: string, schema: Schema): string {
  const fields: Fields = new Map();
  for (const [key, property] of Object.entries(schema.properties ?? {})) {
    const type = typeOf(property, (nested) => {
      if (nested.enum && nested.type === "string") return enumOf(nested.enum.map(String).sort());
      if (!nested.properties || nested["x-kubernetes-preserve-unknown-fields"]) return undefined;
      return embeddedType(table, nested) ?? addType(table, `${name}.${key}`, nested);
    });
    const isRequired = schema.required?.includes(key) && property.default === undefined;
    fields.set(key, { type, isRequired, isValidated: table.types.has(elementOf(type)) });
  }
  const [twin = name] = [...table.types].find(([n, f]) => n.startsWith("ray.") && isDeepStrictEqual(f, fields)) ?? [];
  table.types.set(twin, fields);
  return twin;
}

export function addKubeRay(table: Table, folder: string): void {
  for (const file of readdirSync(folder).sort()) {
    if (!/^ray\.io_.*\.yaml$/.test(file)) continue;
    const { group, names, versions } = (parse(readFileSync(join(folder, file), "utf8")) as Definition).spec;
    for (const { name, schema } of versions) {
      const kinds: Fields = table.kinds.get(`${group}/${name}`) ?? new Map();
      // The server discards the status of a new object, and the guest checks any object's metadata apart.
      const properties = { ...schema.openAPIV3Schema.properties, metadata: {}, status: {} };
      const type = addType(table, `ray.${name}.${names.kind}`, { ...schema.openAPIV3Schema, properties });
      kinds.set(names.kind, { type });
      table.kinds.set(`${group}/${name}`, kinds);
    }
  }
}
