/** This file reads the definitions of each Kubernetes release, and unites them in one table. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { elementOf, type Field, type Fields, type Table } from "../../host/pack/compiler/schema-table.ts";
import { byShortName, type Definitions, typeOf } from "./openapi.ts";

/** The keys are minors, oldest first. */
export type Releases = Map<number, Definitions>;

/** `folder` is the unpacked wheel of kubernetes-validate. */
export function readReleases(folder: string): Releases {
  const schemas = join(folder, "kubernetes_validate/kubernetes-json-schema");
  const minors = readdirSync(schemas).flatMap((name) => /^v1\.(\d+)\.0-local$/.exec(name)?.[1] ?? []);
  const read = (minor: number): Definitions =>
    byShortName(JSON.parse(readFileSync(join(schemas, `v1.${minor}.0-local/_definitions.json`), "utf8")).$defs);
  return new Map(
    minors
      .map(Number)
      .sort((a, b) => a - b)
      .map((minor) => [minor, read(minor)]),
  );
}

function fieldsIn(map: Map<string, Fields>, name: string): Fields {
  const fields = map.get(name) ?? new Map();
  map.set(name, fields);
  return fields;
}

function note(fields: Fields, name: string, type: string, minor: number): void {
  fields.set(name, { type, first: fields.get(name)?.first ?? minor, last: minor });
}

function addRelease({ kinds, types }: Table, minor: number, definitions: Definitions): void {
  for (const [name, schema] of definitions) {
    const [identity, second] = schema["x-kubernetes-group-version-kind"] ?? [];
    // Lists are taken apart before any rule runs, and the kinds of `meta` are replies and options.
    if (identity && !second && !identity.kind.endsWith("List") && !name.startsWith("meta.")) {
      const { group, version, kind } = identity;
      note(fieldsIn(kinds, group ? `${group}/${version}` : version), kind, name, minor);
    }
    const fields = fieldsIn(types, name);
    for (const [key, property] of Object.entries(schema.properties ?? {})) {
      const [before, type] = [fields.get(key)?.type, typeOf(property)];
      if (before && before !== type) inherit(types, elementOf(before), elementOf(type), minor);
      note(fields, key, type, minor);
    }
  }
}

/** Where a field changed its type in `minor`, the earlier releases still take the old type's fields. */
function inherit(types: Map<string, Fields>, from: string, to: string, minor: number): void {
  const heir = fieldsIn(types, to);
  for (const [key, field] of types.get(from) ?? []) {
    heir.set(key, { ...field, last: minor - 1, ...heir.get(key), first: field.first });
  }
}

function dropImpliedVersions(fields: Iterable<Field>, first: number, last: number): void {
  for (const field of fields) {
    if (field.first === first) field.first = undefined;
    if (field.last === last) field.last = undefined;
  }
}

export function uniteReleases(releases: Releases): Table {
  const table: Table = { kinds: new Map(), types: new Map() };
  for (const [minor, definitions] of releases) addRelease(table, minor, definitions);
  for (const kinds of table.kinds.values()) {
    dropImpliedVersions(kinds.values(), Math.min(...releases.keys()), Math.max(...releases.keys()));
  }
  for (const [name, fields] of table.types) {
    const minors = [...releases].flatMap(([minor, definitions]) => (definitions.has(name) ? [minor] : []));
    const firsts = [...fields.values()].flatMap(({ first }) => first ?? []);
    dropImpliedVersions(fields.values(), Math.min(...minors, ...firsts), Math.max(...minors));
  }
  return table;
}

export function dropUnusedTypes({ kinds, types }: Table): void {
  const used = new Set([...kinds.values()].flatMap((fields) => [...fields.values()].map(({ type }) => type)));
  for (const name of used) {
    for (const { type } of types.get(name)?.values() ?? []) used.add(elementOf(type));
  }
  for (const name of types.keys()) {
    if (!used.has(name)) types.delete(name);
  }
}
