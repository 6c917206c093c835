/**
 * Rewrites a JSON Schema in the form that `assign-schema` in checker.wit takes. That is a CRD's form, so that one
 * validator in the module serves both. It judges no object.
 */

import type { Assignment } from "../pipeline/json-schemas.ts";
import { isMap, listAt, type Settings, textAt, valueAt } from "../util/values.ts";
import { below, type Placed, type References, unusable } from "./references.ts";
import { flawOf, KEEPS_UNKNOWN, restrictsBeyond, valueKeywordsOf, withTypeList } from "./values.ts";

const DEEPEST = 64;
const JSON_ONLY = "x-json-schema";

interface Position {
  depth: number;
  /** It is below `allOf` or its kin, where the module prunes and defaults nothing. */
  isBranch?: boolean;
  /** It is an untyped branch beside `properties`, as in a CRD. Converters close such a branch by mistake. */
  isOfCrdBranch?: boolean;
}

export interface Translation extends Required<Pick<Assignment, "schema" | "definitions">> {
  /** It described a chart's values, and that part was left out. */
  hadValues: boolean;
}

export interface TranslationOptions {
  /** Fields of these names hold a chart's values, and may hold anything. */
  valuesFields?: string[];
}

function isPresent(value: unknown): boolean {
  return value !== undefined && value !== null;
}

function entriesOf(map: unknown): [string, unknown][] {
  return isMap(map) ? Object.entries(map) : [];
}

class Translator {
  readonly definitions: Record<string, Settings> = {};
  hadValues = false;
  readonly #names = new Map<unknown, string>();
  readonly #pending: [string, Placed][] = [];

  constructor(
    private readonly references: References,
    private readonly options: TranslationOptions,
    /** Only the API server fills defaults in. In any other schema they are remarks, and need not even be valid. */
    private readonly keepsDefaults: boolean,
  ) {}

  async whole(root: Placed): Promise<Settings> {
    const schema = await this.#inline(root, { depth: 0 });
    // The list grows meanwhile.
    for (const [name, target] of this.#pending) this.definitions[name] = await this.#inline(target, { depth: 0 });
    return schema;
  }

  async #translate(placed: Placed, at: Position): Promise<Settings> {
    const target = await withoutIndirection(placed, this.references);
    if (target === placed) return this.#inline(placed, at);
    if (!this.#names.has(target.schema)) {
      this.#names.set(target.schema, String(this.#names.size));
      this.#pending.push([this.#names.get(target.schema) as string, target]);
    }
    return { $ref: this.#names.get(target.schema) };
  }

  async #inline(placed: Placed, at: Position): Promise<Settings> {
    const open = at.isBranch ? {} : { [KEEPS_UNKNOWN]: true };
    if (typeof placed.schema === "boolean") return placed.schema ? open : { ...open, not: {} };
    if (!isMap(placed.schema)) throw unusable(placed, "a part of it is no schema");
    if (at.depth > DEEPEST) throw unusable(placed, `it is nested deeper than the limit of ${DEEPEST} levels`);
    const flaw = flawOf(placed.schema);
    if (flaw) throw unusable(placed, flaw);

    const schema = withTypeList(placed.schema);
    const allOf: Settings[] = [];
    const result = valueKeywordsOf(schema, allOf);
    const more: Settings = {};
    const depth = at.depth + 1;
    const child = (inner: unknown): Promise<Settings> => this.#translate(below(placed, inner), { ...at, depth });
    const branch = (inner: unknown): Promise<Settings> => {
      const isOfCrdBranch = (at.isOfCrdBranch || !!schema.properties) && isMap(inner) && !inner.type;
      return this.#translate(below(placed, inner), { depth, isBranch: true, isOfCrdBranch });
    };
    if (this.keepsDefaults && isPresent(schema.default)) result.default = schema.default;

    if (schema.properties) result.properties = await this.#fields(schema.properties, child, open);
    const isKept = schema[KEEPS_UNKNOWN] === true || at.isOfCrdBranch;
    const others = schema.additionalProperties === false && isKept ? true : (schema.additionalProperties ?? true);
    if (schema.patternProperties) {
      more.patternProperties = await this.#fields(schema.patternProperties, branch, {});
      more.additionalProperties = isMap(others) ? await branch(others) : others;
    } else if (isMap(others)) result.additionalProperties = await child(others);
    else if (others === false) more.additionalProperties = false;

    const tuple = schema.prefixItems ?? schema.items;
    if (Array.isArray(tuple)) {
      more.prefixItems = await Promise.all(tuple.map(branch));
      more.additionalItems = await branch((schema.prefixItems ? schema.items : schema.additionalItems) ?? true);
    } else if (isPresent(schema.items) && result.type === "array") result.items = await child(schema.items);
    else if (isPresent(schema.items)) more.additionalItems = await branch(schema.items);
    // The module prunes as the API server does, unless it is told not to.
    const prunes = result.items || (result.type === "object" && others !== true && !schema.patternProperties);
    if (!prunes) Object.assign(result, open);

    for (const keyword of ["if", "then", "else", "contains", "propertyNames"])
      if (isPresent(schema[keyword])) more[keyword] = await branch(schema[keyword]);
    for (const keyword of ["anyOf", "oneOf"])
      if (schema[keyword]) result[keyword] = await Promise.all(listAt(schema, keyword).map(branch));
    if (isPresent(schema.not)) result.not = await branch(schema.not);
    for (const member of [...listAt(schema, "allOf"), ...impliedBranchesOf(schema)]) allOf.push(await branch(member));
    if (allOf.length > 0) result.allOf = allOf;
    if (Object.keys(more).length > 0) result[JSON_ONLY] = more;
    return result;
  }

  async #fields(fields: unknown, translate: (schema: unknown) => Promise<Settings>, open: Settings): Promise<Settings> {
    const entries: [string, Settings][] = [];
    for (const [name, schema] of entriesOf(fields)) {
      // A converter takes the map of fields for a schema if it has one named `properties`, and closes it.
      if (name === "additionalProperties" && schema === false) continue;
      const isValues = this.options.valuesFields?.includes(name) && isMap(schema) && schema.type !== "array";
      this.hadValues ||= !!isValues && restrictsBeyond(schema as Settings, "type");
      entries.push([name, isValues ? open : await translate(schema)]);
    }
    return Object.fromEntries(entries);
  }
}

/** Spells out as branches the fields that depend on others, and a reference that has keywords beside it. */
function impliedBranchesOf(schema: Settings): Settings[] {
  const dependents = [schema.dependencies, schema.dependentRequired, schema.dependentSchemas].flatMap(entriesOf);
  const conditions = dependents.map(([name, needed]) => ({
    if: { type: "object", required: [name] },
    // biome-ignore lint/suspicious/noThenProperty: It is a keyword of JSON Schema, and never a function.
    then: Array.isArray(needed) ? { required: needed } : needed,
  }));
  return schema.$ref ? [{ $ref: schema.$ref }, ...conditions] : conditions;
}

/** Gives the schema that says something, behind any that only refer to it or wrap it in `allOf`. */
export async function withoutIndirection(start: Placed, references: References): Promise<Placed> {
  let placed = start;
  for (let step = 0; step <= DEEPEST; step++) {
    const { schema, file } = placed;
    if (!isMap(schema)) return placed;
    const [reference, members] = [textAt(schema, "$ref"), listAt(schema, "allOf")];
    if (reference && !(file.readsBesideReference && restrictsBeyond(schema, "$ref")))
      placed = await references.targetOf(placed, reference);
    else if (
      members.length === 1 &&
      !restrictsBeyond(schema, "allOf") &&
      !("default" in schema) &&
      !schema[KEEPS_UNKNOWN]
    )
      placed = below(placed, members[0]);
    else return placed;
  }
  throw unusable(start, "its $refs lead in a circle");
}

/** The module would never come to an end, or run out of stack, where branches lead from a value back to itself. */
function hasEndlessBranches(definitions: Record<string, Settings>): boolean {
  const heights = new Map<unknown, number>();
  const heightOf = (schema: unknown, depth: number): number => {
    if (!isMap(schema) || depth > DEEPEST) return isMap(schema) ? Infinity : 0;
    if (heights.has(schema)) return heights.get(schema) as number;
    heights.set(schema, Infinity);
    const conditional = ["if", "then", "else"].map((keyword) => valueAt(schema, `${JSON_ONLY}.${keyword}`));
    const inner = [definitions[String(schema.$ref)], schema.not, schema.allOf, schema.anyOf, schema.oneOf, conditional];
    const height = 1 + inner.flat().reduce<number>((most, each) => Math.max(most, heightOf(each, depth + 1)), 0);
    heights.set(schema, height);
    return height;
  };
  return Object.values(definitions).some((schema) => heightOf(schema, 0) > DEEPEST);
}

function isConvertedCrd({ schema, file }: Placed): boolean {
  const hasType = valueAt(schema, "properties.apiVersion") && valueAt(schema, "properties.kind");
  const text = JSON.stringify(file.value);
  return !text.includes('"$ref":"') && (!!hasType || text.includes('"x-kubernetes-') || !textAt(schema, "$schema"));
}

/** Makes up for what converters do to the top level of a CRD's schema. */
function asWholeObject(root: Settings, written: unknown): Settings {
  const fields = isMap(root.properties) ? root.properties : {};
  const isClosed = (field: unknown): boolean => valueAt(field, `${JSON_ONLY}.additionalProperties`) === false;
  // They leave it open although they close all below it, and the API server refuses an unknown field there too.
  const wasLeftOpen =
    isMap(written) &&
    !restrictsBeyond(written, "type", "properties", "required", "x-kubernetes-validations") &&
    !written[KEEPS_UNKNOWN] &&
    isClosed(fields.spec) &&
    "kind" in fields;
  return {
    ...root,
    ...(wasLeftOpen && { [KEEPS_UNKNOWN]: undefined, properties: { status: { [KEEPS_UNKNOWN]: true }, ...fields } }),
    required: listAt(root, "required").filter((name) => name !== "status"),
    // With this, all of the metadata is held to the schema, and not only the name.
    "x-kubernetes-embedded-resource": true,
  };
}

export async function translate(
  start: Placed,
  references: References,
  options: TranslationOptions = {},
): Promise<Translation> {
  const root = await withoutIndirection(start, references);
  if (valueAt(root.schema, "kind") === "CustomResourceDefinition")
    throw unusable(root, "it is a CRD; give it with --crd");
  const translator = new Translator(references, options, isConvertedCrd(root));
  const schema = asWholeObject(await translator.whole(root), root.schema);
  const { definitions, hadValues } = translator;
  if (hasEndlessBranches(definitions))
    throw unusable(root, `its branches lead in a circle, or deeper than the limit of ${DEEPEST} levels`);
  return { schema, definitions, hadValues };
}
