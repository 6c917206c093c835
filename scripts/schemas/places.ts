/** This file finds the places where each type occurs in a kind, and makes small objects that reach them. */
import { elementOf, type Field, type Table, valuesOf } from "../../host/pack/compiler/schema-table.ts";
import type { ServedKind } from "./server.ts";

export type Json = Record<string, unknown>;

export interface Step {
  owner: string;
  key: string;
  field: Field;
}

export interface Place {
  kind: ServedKind;
  steps: Step[];
  type: string;
}

/** The server replaces the first two when it creates an object, and holds the third to other rules than its type's. */
const UNTRIED = ["status", "managedFields", "inlineVolumeSpec"];

const SCALAR_SAMPLES: Record<string, unknown> = {
  string: "a",
  boolean: true,
  bytes: "YQ==",
  time: "2020-01-01T00:00:00Z",
  microtime: "2020-01-01T00:00:00.000000Z",
  any: {},
};

export function existsIn({ first = 0, last = Number.POSITIVE_INFINITY }: Field, minor: number): boolean {
  return first <= minor && minor <= last;
}

export function placesIn(table: Table, kind: ServedKind, minor: number): Place[] {
  const places: Place[] = [{ kind, steps: [], type: table.kinds.get(kind.apiVersion)?.get(kind.kind)?.type ?? "" }];
  for (const { steps, type: owner } of places) {
    for (const [key, field] of table.types.get(owner) ?? []) {
      const type = elementOf(field.type);
      const isCycle = type === owner || steps.some((step) => step.owner === type);
      if (table.types.has(type) && existsIn(field, minor) && !isCycle && !UNTRIED.includes(key))
        places.push({ kind, steps: [...steps, { owner, key, field }], type });
    }
  }
  return places;
}

/** This puts `element` in the lists and maps that `type` asks for. */
export function wrapped(type: string, element: unknown): unknown {
  if (type.startsWith("[]")) return [wrapped(type.slice(2), element)];
  return type.startsWith("{}") ? { a: wrapped(type.slice(2), element) } : element;
}

/** The sample has the fields that are said to be required. It need not be valid: the server lists every fault. */
export function sampleOf(table: Table, type: string): unknown {
  const element = elementOf(type);
  const fields = table.types.get(element);
  if (!fields) return wrapped(type, valuesOf(element).find((v) => !v.includes("@")) ?? SCALAR_SAMPLES[element] ?? 1);
  const required = [...fields].filter(([, field]) => field.isRequired);
  return wrapped(type, Object.fromEntries(required.map(([key, field]) => [key, sampleOf(table, field.type)])));
}

/** This gives an object of the place's kind, with `changes` laid over a sample of its type. */
export function objectWith(table: Table, { steps, type }: Place, changes: Json): Json {
  const object = steps.reduceRight<Json>(
    (inner, { owner, key, field }) => ({ ...(sampleOf(table, owner) as Json), [key]: wrapped(field.type, inner) }),
    { ...(sampleOf(table, type) as Json), ...changes },
  );
  return { ...object, metadata: { name: "probe", ...(object.metadata as Json) } };
}

export function describePlace({ kind, steps }: Place): string {
  return [kind.kind, ...steps.map(({ key }) => key)].join(".");
}
