/** --within: some files of a folder, judged as a check of the whole folder would judge them. */
import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { addDocuments } from "../check/documents.ts";
import type { KindCount } from "../check/results.ts";
import { UserError } from "../errors.ts";
import { Checker } from "../runtime/checker.ts";
import type { PolicyModule } from "../runtime/module.ts";
import { type FoundFile, MANIFEST_NAME } from "./find.ts";
import { type Gathered, type GatherOptions, gatherSets, VALUES_WITHOUT_CHART } from "./gather.ts";
import { isIgnored } from "./ignores.ts";
import type { Input, InputSet, Rendered } from "./inputs.ts";
import { KUSTOMIZATION_NAMES } from "./markers.ts";
import { STANDARD_INPUT } from "./read.ts";
import { Graph, type Kustomization } from "./render/kustomize/graph.ts";
import { isWithin, realPath, Scope } from "./render/scope.ts";
import { Sources } from "./render/sources.ts";

const NOTHING: Gathered = { found: [], sets: [[]], errors: [], skipped: [], files: 0, mayBeEmpty: true };

function readOrNothing(input: Input): Buffer {
  try {
    return input.read();
  } catch {
    return Buffer.alloc(0);
  }
}

/**
 * An input whose objects answer questions, but are neither counted nor reported, like those of an unasked template.
 * It goes by the folder's name, so that nothing is said of its file's comments either.
 */
function asBackground(input: Input, folder: string): Input {
  const by = input.rendered?.by ?? { tool: "kustomize", path: folder };
  return { ...input, file: folder, read: () => readOrNothing(input), rendered: { by, trace: () => undefined } };
}

/** Keeps only the findings of a rendered object that have to do with the asked files. */
function narrowed(input: Input, asked: Set<string>): Input {
  const { rendered } = input;
  if (!rendered || asked.has(realPath(input.file))) return input;
  const trace: Rendered["trace"] = (...finding) => {
    const origin = rendered.trace(...finding);
    return origin && asked.has(realPath(origin.file)) ? origin : undefined;
  };
  return { ...input, rendered: { by: rendered.by, trace } };
}

/** Wherever they lie: an overlay is a sibling of its base. */
async function kustomizationsUsing(
  asked: Set<string>,
  walked: FoundFile[],
  options: GatherOptions,
): Promise<Map<FoundFile, Kustomization>> {
  const scope = new Scope(walked, options.excludes);
  const graph = new Graph({ options, scope, sources: new Sources(options.module, scope) });
  const users = new Map<FoundFile, Kustomization>();
  for (const file of walked.filter(({ path }) => KUSTOMIZATION_NAMES.includes(basename(path)))) {
    const node = await graph.load(file.path);
    if (node.inputs().some((input) => asked.has(input))) users.set(file, node);
  }
  return users;
}

function renderingOf([first]: InputSet): string {
  const by = first?.rendered?.by;
  return JSON.stringify([by?.tool, by && realPath(by.path), by?.values]);
}

export function requireFolder(folder: string, paths: string[]): void {
  if (paths.includes(STANDARD_INPUT)) throw new UserError("--within takes files, not standard input");
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`--within takes a folder, and "${folder}" is none`);
}

/** `walked` are the files that a check of `folder` reads. */
export async function gatherWithin(
  folder: string,
  named: FoundFile[],
  walked: FoundFile[],
  options: GatherOptions,
): Promise<Gathered> {
  const root = realPath(folder);
  const reached = new Set(walked.map(({ path }) => realPath(path)));
  // A walk meets no chart's helper or generator's input, yet a rendering reads them.
  const maySupport = (path: string): boolean =>
    !MANIFEST_NAME.test(basename(path)) &&
    isWithin(root, realPath(path)) &&
    !isIgnored(options.excludes, resolve(path), false);
  const files = named.filter(({ path }) => reached.has(realPath(path)) || maySupport(path));
  if (files.length === 0) return NOTHING;

  const asked = new Set(files.map(({ path }) => realPath(path)));
  const users = options.renders ? await kustomizationsUsing(asked, walked, options) : new Map<never, never>();
  const added = [...users.keys()].filter(({ path }) => !asked.has(realPath(path)));
  const namedAsFiles = [...files, ...added].map(({ path }) => ({ path, isNamed: true }));
  const whole = await gatherSets(walked, options);
  const part = await gatherSets(namedAsFiles, options).catch((error) => {
    // The folder has a chart for --values, or the line above would have failed.
    if (error.message !== VALUES_WITHOUT_CHART) throw error;
    return gatherSets(namedAsFiles, { ...options, flagValues: undefined });
  });

  const background = (input: Input): Input => asBackground(input, folder);
  const [ownPlain = [], ...ownRenderings] = part.sets;
  const [allPlain = [], ...allRenderings] = whole.sets;
  const plain = ownPlain.filter(({ file }) => reached.has(realPath(file)));
  const plainFiles = new Set(plain.map(({ file }) => realPath(file)));
  const rendered = new Set(ownRenderings.map(renderingOf));
  // A changed kustomization can change any of its objects.
  const partlyAsked = new Set(
    [...users.values()].flatMap((node) => (node.closure().some(({ file }) => asked.has(file)) ? [] : [node.folder])),
  );
  const isPartlyAsked = ([first]: InputSet): boolean =>
    first?.rendered?.by.tool === "kustomize" && partlyAsked.has(realPath(first.rendered.by.path));
  return {
    ...part,
    found: files.map(({ path }) => path),
    mayBeEmpty: true,
    sets: [
      [
        // First, since of two objects that clash the later one is reported.
        ...allPlain.filter(({ file }) => !plainFiles.has(realPath(file))).map(background),
        ...plain.map((input) => ({ ...input, isExpected: false })),
      ],
      ...ownRenderings.map((set) => (isPartlyAsked(set) ? set.map((input) => narrowed(input, asked)) : set)),
      ...allRenderings.filter((set) => !rendered.has(renderingOf(set))).map((set) => set.map(background)),
    ],
  };
}

/** A module counts the background's objects with the others, so the others are counted again. */
export async function withoutBackground(
  kinds: KindCount[],
  sets: InputSet[],
  module: PolicyModule,
): Promise<KindCount[]> {
  if (kinds.length === 0) return kinds;
  const checker = new Checker(module);
  const counts = new Map<string, number>();
  for (const input of sets.flat().filter(({ rendered }) => !rendered || rendered.identity !== undefined)) {
    checker.begin("{}", "{}");
    const { parts } = await addDocuments(checker, readOrNothing(input), 0);
    for (const { object } of parts.flatMap(({ id }) => checker.objects(id))) {
      const type = `${object.apiVersion} ${object.kind}`;
      counts.set(type, (counts.get(type) ?? 0) + 1);
    }
  }
  return kinds
    .map((kind) => ({ ...kind, objects: Math.min(kind.objects, counts.get(`${kind.apiVersion} ${kind.kind}`) ?? 0) }))
    .filter(({ objects }) => objects > 0);
}
