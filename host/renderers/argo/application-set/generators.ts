/** Runs a generator of any kind, and joins the sets of those in a matrix or a merge. */

import type { SourceNode } from "../../../document/node.ts";
import { composed, fieldsOf } from "../../../render/derived.ts";
import { suggestion } from "../../../util/nearest.ts";
import { isMap } from "../../../util/values.ts";
import { ACCEPT_IT, faultAt } from "../../gitops/controller.ts";
import { generateFromClusters } from "./clusters.ts";
import { generateFromGit } from "./git.ts";
import { generateFromList } from "./list.ts";
import {
  flattened,
  type Generated,
  mergedFields,
  type ParameterSet,
  printedByGo,
  Stop,
  together,
  valuesOf,
  wrongGenerator,
} from "./parameters.ts";
import type { Run } from "./run.ts";
import { meets, requirementsOf } from "./selector.ts";

export const MOST_SETS = 10_000;
/** A matrix or a merge may hold another, but that one may not. */
const DEEPEST_COMBINATION = 1;

type Generator = (generator: SourceNode, run: Run, depth: number) => Promise<Generated>;

export function tooMany(at: SourceNode): Stop {
  return new Stop(faultAt(at, "it makes more than the limit of 10,000 Applications", undefined, "split it"));
}

function joined(weaker: ParameterSet, stronger: ParameterSet, { filler }: Run): ParameterSet {
  return {
    fields: filler.isGo ? mergedFields(weaker.fields, stronger.fields) : { ...weaker.fields, ...stronger.fields },
    label: stronger.label === weaker.label ? weaker.label : `${stronger.label} with ${weaker.label}`,
    askedFile: stronger.askedFile ?? weaker.askedFile,
  };
}

/** A generator's own `values` may name its own parameters, which do not exist yet. */
async function filledWith(set: ParameterSet, generator: SourceNode, { filler }: Run): Promise<SourceNode> {
  if (Object.keys(set.fields).length === 0) return generator;
  const { template: _, values, ...others } = fieldsOf(generator);
  const early = Object.entries(values ? fieldsOf(values) : {}).map(async ([key, node]) => [
    key,
    await filler.fillText(node, set, true),
  ]);
  const [filled, entries] = await Promise.all([filler.fill(composed(others, generator), set), Promise.all(early)]);
  return composed({ ...fieldsOf(filled), values: values && composed(Object.fromEntries(entries), values) }, generator);
}

async function generateChild(entry: SourceNode, run: Run, depth: number, given?: ParameterSet): Promise<Generated> {
  const [kind = "", second] = kindsIn(entry);
  if (second)
    throw wrongGenerator(entry.get(second), `one entry holds both ${kind} and ${second}`, "give each its own");
  return generate(entry, kind, run, depth + 1, given);
}

const generateMatrix: Generator = async (matrix, run, depth) => {
  const [first, second, third] = matrix.get("generators").items();
  if (!first || !second || third) throw wrongGenerator(third ?? matrix, "a matrix takes exactly two generators");
  const outer = await generateChild(first, run, depth);
  let count = 0;
  const timesSecond = async (own: ParameterSet): Promise<Generated> => {
    const { sets, blocked } = await generateChild(second, run, depth, own);
    count += sets.length;
    if (count > MOST_SETS) return { sets: [], blocked };
    for (const { fields } of run.filler.isGo ? [] : sets) {
      const differs = (key: string): boolean =>
        Object.hasOwn(own.fields, key) && printedByGo(own.fields[key]?.value) !== printedByGo(fields[key]?.value);
      const clash = Object.keys(fields).find(differs);
      if (clash !== undefined)
        throw wrongGenerator(second, `both generators give "${clash}"`, "rename one, as pathParamPrefix does");
    }
    return { sets: sets.map((set) => joined(set, own, run)), blocked };
  };
  const { sets, blocked } = await together(outer.sets.map(timesSecond));
  if (count > MOST_SETS) throw tooMany(matrix);
  return { sets, blocked: [...outer.blocked, ...blocked] };
};

const generateMerge: Generator = async (merge, run, depth) => {
  const children = merge.get("generators").items();
  const keys = merge.select("mergeKeys[]").map(({ text }) => text);
  if (children.length < 2) throw wrongGenerator(merge, "a merge takes two or more generators");
  if (keys.length === 0) throw wrongGenerator(merge, "a merge needs mergeKeys");
  const all = await Promise.all(children.map((child) => together([generateChild(child, run, depth)])));
  const [base = new Map<string, ParameterSet>(), ...overrides] = all.map(({ sets }, index) => {
    const byKey = new Map<string, ParameterSet>();
    for (const set of sets) {
      const key = JSON.stringify(keys.map((name) => set.fields[name]?.value));
      const twin = byKey.get(key);
      const absent = keys.find((name) => !Object.hasOwn(set.fields, name));
      const why = absent === undefined ? "have the same mergeKeys" : `both lack the merge key "${absent}"`;
      if (twin) throw wrongGenerator(children[index] as SourceNode, `${twin.label} and ${set.label} ${why}`);
      byKey.set(key, set);
    }
    return byKey;
  });
  const sets = [...base].map(([key, set]) =>
    overrides.flatMap((each) => each.get(key) ?? []).reduce((merged, override) => joined(merged, override, run), set),
  );
  // An override that is not known might change any set.
  const areKnown = all.slice(1).every(({ blocked }) => blocked.length === 0);
  return { sets: areKnown ? sets : [], blocked: all.flatMap(({ blocked }) => blocked) };
};

const askService: Generator = async (generator) => {
  const remedy = `check the output of "argocd appset generate -o yaml", and ${ACCEPT_IT}`;
  return {
    sets: [],
    blocked: [{ at: generator, cause: "one of its generators asks a live service", remedy, outside: "live" }],
  };
};

const GENERATORS: Record<string, Generator> = {
  list: generateFromList,
  clusters: generateFromClusters,
  git: generateFromGit,
  matrix: generateMatrix,
  merge: generateMerge,
  ...{ scmProvider: askService, pullRequest: askService, clusterDecisionResource: askService, plugin: askService },
};

/** Gives the kinds of generator in an entry of `generators`, and throws if it has none. */
export function kindsIn(entry: SourceNode): string[] {
  const kinds = Object.keys(GENERATORS).filter((kind) => isMap(entry.get(kind).value));
  if (kinds.length > 0) return kinds;
  const [key = ""] = Object.keys(fieldsOf(entry)).filter((each) => each !== "selector");
  if (key === "") throw wrongGenerator(entry, "an entry names no generator");
  if (Object.hasOwn(GENERATORS, key)) throw wrongGenerator(entry, `"${key}" must be a map, if only {}`);
  throw wrongGenerator(entry, `there is no generator "${key}"${suggestion(key, Object.keys(GENERATORS))}`);
}

/** `given` is a set of the first generator of a matrix, which fills in the second. */
export async function generate(
  entry: SourceNode,
  kind: string,
  run: Run,
  depth = 0,
  given?: ParameterSet,
): Promise<Generated> {
  const [written, generator] = [entry.get(kind), GENERATORS[kind] as Generator];
  if (depth > DEEPEST_COMBINATION && ["matrix", "merge"].includes(kind))
    throw wrongGenerator(written, "matrix and merge generators nest only one level deep");
  const requirements = requirementsOf(entry.get("selector"));
  const isLive = generator === askService;
  const { sets, blocked } = await generator(
    given && !isLive ? await filledWith(given, written, run) : written,
    run,
    depth,
  );
  return {
    sets:
      requirements.length > 0 ? sets.filter(({ fields }) => meets(requirements, valuesOf(flattened(fields)))) : sets,
    blocked: isLive ? blocked.map((each) => ({ ...each, detail: kind })) : blocked,
  };
}
