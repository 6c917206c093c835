/** Lists the keys that a chart has, so that a misspelt one among a release's values can be told. */

import { childOf, valueAtKeys } from "../../document/node.ts";
import type { KeyTree } from "../../model/deployment.ts";
import { flatMapAsync } from "../../util/lists.ts";
import { getOrSet } from "../../util/once.ts";
import { isMap, isString, listAt, textAt } from "../../util/values.ts";
import { type Action, ANY, actionsOf, isAtOrBelow, type ValuePath } from "./actions.ts";
import { type Chart, SCHEMA_FILE, subchartsByKey } from "./chart.ts";
import { allActionsOf, pathsFromTop } from "./readings.ts";
import { nodesIn, type ReleaseValues } from "./values.ts";

/** These pass a map on whole, whatever its keys. */
const PASSES_WHOLE = /\b(?:(?:must)?[tT]o(?:Yaml|Json|PrettyJson|RawJson|Toml)\w*|range|keys|tplvalues)\b/;
const FREE_FORM_NAME = /(?:labels|annotations|env|selector)$/i;

interface Knowledge {
  /** Templates and conditions read these. */
  read: ValuePath[];
  /** Any key may stand below these. */
  freeForm: ValuePath[];
  schemas: { scope: string[]; schema: unknown }[];
}

const knowledge = new WeakMap<Chart, Promise<Knowledge[]>>();

function readBy(actions: Action[], scope: string[]): Omit<Knowledge, "schemas"> {
  const pathsOf = (action: Action): ValuePath[] =>
    pathsFromTop({ scope }, { paths: action.paths.filter(({ length }) => length) });
  const read = actions.flatMap(pathsOf);
  const computed = read
    .filter((path) => path.indexOf(ANY) > scope.length)
    .map((path) => path.slice(0, path.indexOf(ANY)));
  return { read, freeForm: [...actions.filter(({ text }) => PASSES_WHOLE.test(text)).flatMap(pathsOf), ...computed] };
}

/** A library's templates and schema speak of the values of the chart that uses it. */
async function knowledgeOf(chart: Chart, scope: string[]): Promise<Knowledge[]> {
  if (chart.absence) return [{ read: [scope], freeForm: [scope, ["global"]], schemas: [] }];
  const { read, freeForm } = readBy(allActionsOf(chart), scope);
  const switches = chart.dependencies.flatMap((dependency) => [
    ...(textAt(dependency, "condition")?.split(",") ?? []).map((path) => [...scope, ...path.trim().split(".")]),
    ...listAt(dependency, "tags").map((tag) => ["tags", String(tag)]),
  ]);
  const subcharts = [...subchartsByKey(chart)];
  const globals = Object.keys(childOf(await chart.parse("values.yaml"), "global") ?? {}).map((key) => ["global", key]);
  const always = [[...scope, "global"], ...subcharts.map(([key]) => [...scope, key])];
  const own = { read: [...read, ...switches, ...globals, ...always], freeForm };
  return [
    { ...own, schemas: [{ scope, schema: await chart.parse(SCHEMA_FILE) }] },
    ...(await flatMapAsync(subcharts, ([key, inner]) => knowledgeOf(inner, inner.isLibrary ? scope : [...scope, key]))),
  ];
}

/** Gives the schema with all that it refers to or combines. */
function expanded(schema: unknown, root: unknown, seen = new Set<unknown>()): unknown[] {
  if (!isMap(schema) || seen.has(schema)) return [];
  seen.add(schema);
  const target = textAt(schema, "$ref")?.startsWith("#") && valueAtKeys(root, String(schema.$ref).split("/").slice(1));
  const inner = [
    target,
    schema.then,
    schema.else,
    ...["allOf", "anyOf", "oneOf"].flatMap((key) => listAt(schema, key)),
  ];
  return [schema, ...inner.flatMap((each) => expanded(each, root, seen))];
}

function schemasAt({ scope, schema: root }: Knowledge["schemas"][number], keys: string[]): unknown[] {
  const below = (schemas: unknown[], key: string): unknown[] =>
    schemas.flatMap((schema) => expanded(valueAtKeys(schema, ["properties", key]), root));
  return isAtOrBelow(scope, keys) ? keys.slice(scope.length).reduce(below, expanded(root, root)) : [];
}

function treeAt(keys: string[], known: Knowledge[], values: ReleaseValues): KeyTree {
  const [given, usual] = [valueAtKeys(values.release.values, keys), valueAtKeys(values.defaults, keys)];
  if (!isMap(given)) return {};
  const schemas = known.flatMap((each) => each.schemas).flatMap((schema) => schemasAt(schema, keys));
  const isFreeForm =
    (isMap(usual) && Object.keys(usual).length === 0) ||
    FREE_FORM_NAME.test(keys.at(-1) ?? "") ||
    schemas.some((schema) => isMap(childOf(schema, "additionalProperties")) || childOf(schema, "patternProperties")) ||
    known.some(({ freeForm }) => freeForm.some((path) => isAtOrBelow(path, keys)));
  if (isFreeForm && keys.length > 0) return {};
  const names = [
    ...[usual, ...schemas.map((schema) => childOf(schema, "properties"))].filter(isMap).flatMap(Object.keys),
    ...known
      .flatMap(({ read }) => read)
      .flatMap((path) => (isAtOrBelow(path.slice(0, keys.length), keys) ? (path[keys.length] ?? []) : [])),
  ];
  const distinct = [...new Set(names)].filter((name) => name !== ANY).sort();
  return Object.fromEntries(distinct.map((name) => [name, treeAt([...keys, name], known, values)]));
}

export async function knownValuesOf(chart: Chart, values: ReleaseValues): Promise<KeyTree> {
  // The user's own templates may read keys that the user made up.
  const texts = nodesIn(values.release.values).flatMap(({ value }) =>
    isString(value) && value.includes("{{") ? value : [],
  );
  const own = readBy(
    texts.flatMap((text) => actionsOf(text).actions),
    [],
  );
  const known = await getOrSet(knowledge, chart, () => knowledgeOf(chart, []));
  return treeAt([], [...known, { ...own, schemas: [] }], values);
}
