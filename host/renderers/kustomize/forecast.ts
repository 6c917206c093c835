/**
 * Foretells a build from the last real one, for an editor to show while Kustomize runs: a build with a patch takes that
 * over 100 ms. It carries an edit of a resource over to the object that came of it, and gives up in any doubt.
 */

import { isDeepStrictEqual } from "node:util";
import { childOf } from "../../document/node.ts";
import type { ParsedDocument } from "../../document/parse.ts";
import { nameOf } from "../../render/objects.ts";
import type { Forecasting, RenderContext } from "../../render/plan.ts";
import type { Sources } from "../../render/sources.ts";
import type { ProgramResult } from "../../system/run-program.ts";
import { orElse } from "../../util/errors.ts";
import { getOrSet } from "../../util/once.ts";
import { isMap } from "../../util/values.ts";
import { readText } from "../../workspace/text.ts";
import { yamlOf } from "../helm/copy.ts";
import type { Kustomization } from "./kustomization.ts";

/** Any other field may change what is newly typed, such as an image or a reference to a generated name. */
const FORESEEABLE = [
  "apiVersion",
  "kind",
  "metadata",
  "resources",
  "components",
  "namespace",
  "patches",
  "buildMetadata",
];
/** What follows the build reads these in the text as Kustomize spells it. */
const READ_AS_TEXT = /\$\{|^sops:/m;
const MOST_BUILDS = 64;
const CONFLICT = Symbol();

interface RealBuild {
  inputs: Map<string, Buffer>;
  output: Buffer;
}

const builds = new WeakMap<Sources, Map<string, RealBuild>>();

/** This is a three-way merge of what the build and the edit have each made of `written`. */
function merged(written: unknown, built: unknown, edited: unknown): unknown {
  if (isDeepStrictEqual(written, edited)) return built;
  if (isDeepStrictEqual(written, built)) return edited;
  const all = [written, built, edited];
  const mergedAt = (key: string | number): unknown =>
    merged(childOf(written, key), childOf(built, key), childOf(edited, key));
  if (isMap(built) && [written, edited].every((each) => each === undefined || isMap(each))) {
    const entries = Object.keys({ ...built, ...(edited as object) }).map((key) => [key, mergedAt(key)]);
    return entries.some(([, value]) => value === CONFLICT) ? CONFLICT : Object.fromEntries(entries);
  }
  // A patch finds an item by its name or its index, so both have to stay.
  const namesIn = (list: unknown): unknown => Array.isArray(list) && list.map((item) => childOf(item, "name"));
  if (!Array.isArray(built) || !all.every((each) => isDeepStrictEqual(namesIn(each), namesIn(built)))) return CONFLICT;
  const items = built.map((_, index) => mergedAt(index));
  return items.includes(CONFLICT) ? CONFLICT : items;
}

/** Gives the new text of each built object that the edit of one file changes. */
async function changesOf(
  [before, after]: [Buffer, Buffer],
  built: ParsedDocument[],
  sources: Sources,
): Promise<[ParsedDocument, string][] | undefined> {
  const [old, now] = [await sources.parse(before), await sources.parse(after)];
  const namesIn = ({ documents }: typeof old): unknown => documents.map(({ value }) => nameOf(value));
  if (old.fault || now.fault || !isDeepStrictEqual(namesIn(old), namesIn(now))) return undefined;
  const changes: [ParsedDocument, string][] = [];
  for (const [index, { value, span, repeatedKeyAt }] of now.documents.entries()) {
    if (repeatedKeyAt() !== undefined) return undefined;
    const written = old.documents[index]?.value;
    if (isDeepStrictEqual(written, value)) continue;
    const { kind, name } = nameOf(value);
    const [own, namesake] = built.filter(
      (each) => nameOf(each.value).kind === kind && nameOf(each.value).name === name,
    );
    const result = own && !namesake ? merged(written, own.value, value) : CONFLICT;
    if (!own || result === CONFLICT) return undefined;
    const text = `${yamlOf(result)}\n`;
    if (READ_AS_TEXT.test(text + after.toString("utf8", span.start, span.end))) return undefined;
    changes.push([own, text]);
  }
  return changes;
}

async function forecastOf(
  nodes: Kustomization[],
  inputs: RealBuild["inputs"],
  last: RealBuild,
  sources: Sources,
): Promise<Buffer | undefined> {
  const edited = [...inputs].filter(([file, bytes]) => !last.inputs.get(file)?.equals(bytes));
  const isResource = (file: string): boolean => nodes.every((node) => node.file !== file && !node.parts.has(file));
  if (edited.length === 0 || !edited.every(([file]) => isResource(file))) return undefined;
  const { documents } = await sources.parse(last.output);
  const texts = new Map(documents.map((each) => [each, last.output.toString("utf8", each.span.start, each.span.end)]));
  for (const [file, bytes] of edited) {
    const changes = await changesOf([last.inputs.get(file) as Buffer, bytes], documents, sources);
    if (!changes) return undefined;
    for (const [document, text] of changes) texts.set(document, text);
  }
  return Buffer.from(Array.from(texts.values(), (text) => `---\n${text.replace(/^---\n/, "")}`).join(""));
}

/** Gives a forecast where one is wanted and can be made, and otherwise what `build` gives. */
export async function forecastOr(
  build: () => Promise<ProgramResult>,
  root: Kustomization,
  forecasting: Forecasting,
  { sources, scope, workspace }: RenderContext,
): Promise<ProgramResult> {
  const [nodes, files] = [root.closure(), root.inputs()];
  const isForeseeable = ({ root, rewrites, obstacles }: Kustomization): boolean =>
    rewrites.size + obstacles.length === 0 && Object.keys(root?.value ?? {}).every((key) => FORESEEABLE.includes(key));
  if (!files.some((file) => scope.isAsked(file)) || !nodes.every(isForeseeable)) return build();
  const inputs = new Map(files.map((file) => [file, orElse(() => readText(workspace, file), Buffer.alloc(0))]));
  const known = getOrSet(builds, sources, () => new Map<string, RealBuild>());
  const key = JSON.stringify([files, root.root?.value]);
  const last = known.get(key);
  const output = forecasting.isWanted && last && (await forecastOf(nodes, inputs, last, sources));
  if (output) {
    forecasting.wasUsed = true;
    return { status: "done", output };
  }
  const result = await build();
  known.delete(key);
  if (result.status === "done") known.set(key, { inputs, output: result.output });
  for (const oldest of [...known.keys()].slice(0, -MOST_BUILDS)) known.delete(oldest);
  return result;
}
