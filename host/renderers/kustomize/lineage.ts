/**
 * Tells which written object each rendered one comes from, and what was applied to it. Kustomize's own origin
 * annotations name only a file, and asking for them means changing the kustomization.
 */

import { childOf, type SourceNode } from "../../document/node.ts";
import { objectsIn } from "../../render/field-path.ts";
import type { Sources } from "../../render/sources.ts";
import { groupOf } from "../../util/api-version.ts";
import { groupedBy } from "../../util/lists.ts";
import { isMap } from "../../util/values.ts";
import type { Kustomization } from "./kustomization.ts";
import { withoutKey } from "./references.ts";
import type { ObjectState } from "./targets.ts";
import { transformationsOf } from "./transformations.ts";
import { objectWriter, type Writer } from "./writers.ts";

export interface Lineage extends ObjectState {
  /** This is its manifest or its generator. */
  origin: SourceNode;
  isGenerated: boolean;
  /** These come in the order applied, starting with the origin. */
  writers: Writer[];
  /** The patches or the data in these files went into it. */
  shapedBy: string[];
  affixes: string[];
  isDeleted: boolean;
}

const GENERATORS = { configMapGenerator: "ConfigMap", secretGenerator: "Secret" };
export const HASH_SUFFIX = /-[2456789bcdfghkmt]{10}$/;

function lineageOf(origin: SourceNode, metadata: SourceNode, group: string, kind: string, writer: Writer): Lineage {
  const copyOf = ({ value }: SourceNode): Record<string, unknown> => (isMap(value) ? { ...value } : {});
  return {
    origin,
    group,
    kind,
    writers: [writer],
    isGenerated: false,
    names: [metadata.field("name").text],
    namespaces: [metadata.field("namespace").text],
    labels: copyOf(metadata.get("labels")),
    annotations: copyOf(metadata.get("annotations")),
    shapedBy: [],
    affixes: [],
    isDeleted: false,
  };
}

function written(object: SourceNode): Lineage {
  const [group, kind] = [groupOf(object.get("apiVersion").text), object.get("kind").text];
  return lineageOf(object, object.get("metadata"), group, kind, objectWriter(object));
}

/** Points at the literal, the file or the line of a file of variables that gives a key of the data. */
function generatorWriter(generator: SourceNode, { realPaths }: Kustomization, sources: Sources): Writer {
  const entries = [...generator.select("literals[]"), ...generator.select("files[]")];
  const inVariables = (key: string) =>
    [...generator.select("envs[]"), ...generator.select("env")].flatMap((node) => {
      const text = sources.textOf(realPaths.get(node.text) ?? "");
      const index =
        text?.bytes
          .toString()
          .split("\n")
          .findIndex((line) => line.trimStart().startsWith(`${key}=`)) ?? -1;
      return text && index >= 0 ? [{ node, place: { file: text.file, line: index + 1, column: key.length + 2 } }] : [];
    });
  return (fieldPath) => {
    const key = String(fieldPath[1]?.key);
    const node = entries.find(({ text }) => text.startsWith(`${key}=`) || `/${withoutKey(text)}`.endsWith(`/${key}`));
    const found = node ? { node, contentFile: realPaths.get(withoutKey(node.text)) } : inVariables(key)[0];
    return found && { ...found, depth: fieldPath.length, form: "settings", value: fieldPath.at(-1)?.value };
  };
}

function addGenerated(
  lineages: Lineage[],
  generator: SourceNode,
  kind: string,
  node: Kustomization,
  sources: Sources,
): void {
  const metadata = generator.select("metadata")[0] ?? generator;
  const writer = generatorWriter(generator, node, sources);
  const isAmending = ["merge", "replace"].includes(generator.field("behavior").text);
  const amended =
    isAmending && lineages.find((other) => other.kind === kind && other.names.includes(metadata.field("name").text));
  const lineage = amended || { ...lineageOf(generator, metadata, "", kind, writer), isGenerated: true };
  if (amended) amended.writers.push(writer);
  else lineages.push(lineage);
  const inputs = ["files[]", "envs[]", "env"].flatMap((field) => generator.select(field));
  lineage.shapedBy.push(...inputs.flatMap(({ text }) => node.realPaths.get(withoutKey(text)) ?? []));
}

/**
 * `given` holds the objects of resources that are no files. A Component works on the objects of the kustomization
 * that includes it, which are passed in.
 */
export async function lineagesOf(
  node: Kustomization,
  sources: Sources,
  given?: Map<string, SourceNode[]>,
  lineages: Lineage[] = [],
): Promise<Lineage[]> {
  for (const resource of node.resources) {
    const added =
      typeof resource === "string"
        ? (given?.get(resource) ?? (await sources.read(resource)).documents).flatMap(objectsIn).map(written)
        : await lineagesOf(resource, sources);
    for (const lineage of added) lineages.push(lineage);
  }
  for (const [field, kind] of Object.entries(GENERATORS)) {
    const configs = node.configs.filter((config) => config.get("kind").text === `${kind}Generator`);
    for (const generator of [...(node.root?.select(`${field}[]`) ?? []), ...configs])
      addGenerated(lineages, generator, kind, node, sources);
  }
  for (const component of node.components) await lineagesOf(component, sources, given, lineages);
  for (const { target, writer, update, deletes, affix, file } of await transformationsOf(node, sources)) {
    for (const lineage of lineages.filter((each) => !each.isDeleted && (target?.(each) ?? true))) {
      if (writer) lineage.writers.push(writer);
      if (file) lineage.shapedBy.push(file);
      if (affix) lineage.affixes.push(affix);
      update?.(lineage);
      lineage.isDeleted = deletes ?? false;
    }
  }
  return lineages;
}

/** Gives each rendered object its lineage. One that a remote base, a chart or a plugin gave has none. */
export function matchLineages(objects: unknown[], lineages: Lineage[], isAllKnown: boolean): (Lineage | undefined)[] {
  const unclaimed = new Set(lineages.filter(({ isDeleted }) => !isDeleted));
  const byName = groupedBy(unclaimed, ({ group, kind, names }) => `${group}/${kind}/${names.at(-1)}`);
  const named = objects.map((object) => {
    const metadata = childOf(object, "metadata");
    const type = `${groupOf(String(childOf(object, "apiVersion")))}/${childOf(object, "kind")}`;
    return { type, name: String(childOf(metadata, "name")), namespace: childOf(metadata, "namespace") ?? "" };
  });
  const claim = (candidates: Lineage[]): Lineage | undefined => {
    const [only, other] = candidates.filter((lineage) => unclaimed.has(lineage));
    if (!only || other) return undefined;
    unclaimed.delete(only);
    return only;
  };
  const namesakes = ({ type, name }: (typeof named)[number]): Lineage[] =>
    byName.get(`${type}/${name}`) ?? byName.get(`${type}/${name.replace(HASH_SUFFIX, "")}`) ?? [];
  const ofType = (type: string): Lineage[] =>
    isAllKnown ? [...unclaimed].filter(({ group, kind }) => `${group}/${kind}` === type) : [];

  // The surest sign comes first. The later ones find what a replacement or the like has renamed.
  const signs: ((object: (typeof named)[number]) => Lineage[])[] = [
    (object) => namesakes(object).filter(({ namespaces }) => namespaces.at(-1) === object.namespace),
    namesakes,
    ({ type, name }) => ofType(type).filter(({ names }) => name.includes(names[0] ?? "")),
    ({ type }) => ofType(type),
  ];
  const matches: (Lineage | undefined)[] = [];
  for (const sign of signs) {
    for (const [index, object] of named.entries()) matches[index] ??= claim(sign(object));
  }
  return matches;
}
