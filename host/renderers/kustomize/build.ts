/** Builds as much of a kustomization as can be had, into objects that know what supplied each of their fields. */

import { relative, sep } from "node:path";
import { childOf, SourceNode } from "../../document/node.ts";
import { SourceText } from "../../model/source-text.ts";
import { derived, type Highlight, highlightOf, type Supplier, UNKNOWN, writtenAs } from "../../render/derived.ts";
import { fieldPathOf } from "../../render/field-path.ts";
import { locationOf } from "../../render/location.ts";
import type { RenderedObject } from "../../render/objects.ts";
import type { RenderContext } from "../../render/plan.ts";
import type { ProgramResult } from "../../system/run-program.ts";
import { pointerOf } from "../../util/json-pointer.ts";
import { isWithin } from "../../util/paths.ts";
import { failingPatches } from "./failing-patches.ts";
import { failureOf } from "./failure.ts";
import type { ForeignFiles, Kustomization, Obstacle } from "./kustomization.ts";
import { dropLeftovers } from "./leftovers.ts";
import { type Lineage, lineagesOf, matchLineages } from "./lineage.ts";
import { locate } from "./locate.ts";
import { fault, unreadable } from "./obstacles.ts";
import { runKustomize } from "./run.ts";
import { loadsSchemaInVain } from "./schema-use.ts";

const MISSING = {
  cause: "neither kustomize nor kubectl is on PATH",
  remedy: "install one, or add --no-render to read the files as they are",
};

const REST_FAILS = {
  cause: "kustomize fails on what is at hand of it",
  remedy: 'mend it, or if it needs what is left out, supply that or accept it under "unrendered"',
  isFault: false,
  mayFollowFromOthers: true,
};

export interface Built {
  /** It is undefined if nothing could be built. */
  objects?: RenderedObject[];
  obstacles: Obstacle[];
}

export interface BuildOptions {
  /** A finding in these files points at what asks for them, as one in a remote base does. */
  foreign?: ForeignFiles[];
  /** The build reads these objects under these paths, where there is no file. */
  given?: Map<string, SourceNode[]>;
  /** Kustomize gets these flags if it inflates a chart. */
  helmFlags?: string[];
}

function inOwnFiles(
  highlight: Highlight | undefined,
  foreign: ForeignFiles[],
  part: Parameters<Supplier>[1],
): ReturnType<Supplier> {
  const written = highlight && writtenAs(highlight, part);
  if (written === undefined || written === UNKNOWN) return written;
  const { path } = written.node.document;
  const home = foreign.findLast(({ root }) => isWithin(root, path));
  if (!home) return written;
  const file = relative(home.root, path).replaceAll(sep, "/") || "the remote file";
  const template = written.template ?? { ...(written.place ?? locationOf(written.node, written.isKey)), file };
  const outer = foreign.filter((other) => other !== home);
  return inOwnFiles({ ...highlightOf(home.by), template }, outer, part);
}

function objectOf(
  value: unknown,
  lineage: Lineage | undefined,
  root: SourceNode,
  foreign: ForeignFiles[],
): RenderedObject {
  const origin = lineage?.origin ?? root;
  const near = foreign.find((files) => isWithin(files.root, origin.document.path))?.by ?? origin;
  const node = derived(value, near, (keys, part) =>
    inOwnFiles(lineage && locate(lineage, fieldPathOf(value, pointerOf(keys)), part), foreign, part),
  );
  const { kind, names = [], namespaces = [], affixes = [], shapedBy = [] } = lineage ?? {};
  const identity = lineage ? [kind, names[0], namespaces[0]] : [childOf(value, "kind"), childOf(value, "metadata")];
  return {
    ...{ node, affixes, shapedBy, unknowns: [], secrets: [] },
    identity: JSON.stringify([near.document.path, ...identity]),
    writtenName: lineage && { namespace: namespaces[0] ?? "", name: names[0] ?? "" },
  };
}

/** Kustomize names no line of a file that it cannot read. Such a file is left out, so that the rest can be built. */
async function unreadableResources(
  root: Kustomization,
  { sources }: RenderContext,
): Promise<[Kustomization, Obstacle][]> {
  const found: [Kustomization, Obstacle][] = [];
  for (const node of root.closure()) {
    for (const entry of node.root?.select("resources[]") ?? []) {
      const path = node.realPaths.get(entry.text) ?? "";
      const { error } = node.files.includes(path) ? await sources.read(path) : {};
      if (error && !node.obstacles.some((known) => known.entry?.value === entry.value))
        found.push([node, unreadable(error, entry)]);
    }
  }
  return found;
}

export async function buildObjects(
  root: Kustomization,
  context: RenderContext,
  options: BuildOptions = {},
): Promise<Built> {
  const { scope, sources } = context;
  const { allowsRemote, allowsPlugins } = context.options;
  const allowed = { remote: allowsRemote, plugin: allowsPlugins, absent: false };
  const nodes = root.closure();
  const barred = nodes.flatMap((node) =>
    node.obstacles.flatMap((each) => (allowed[each.kind] ? [] : [{ node, each }])),
  );
  const obstacles = barred.map(({ each }) => each);
  if (obstacles.some(({ entry }) => !entry)) return { obstacles };
  for (const { node, each } of barred) node.rewrites.set(each.entry as SourceNode, undefined);

  const lineages = await lineagesOf(root, sources, options.given);
  if (obstacles.length > 0) await dropLeftovers(root, lineages, sources);
  const texts = Array.from(options.given ?? [], ([path, objects]) => {
    return [path, Buffer.from(objects.map(({ value }) => `---\n${JSON.stringify(value)}\n`).join(""))] as const;
  });
  const given = [...(options.given?.values() ?? [])].flat();
  const run = { written: new Map(texts), helmFlags: options.helmFlags };
  const build = () => runKustomize(root, context, run);
  const buildQuickly = async (): Promise<ProgramResult> => {
    if (!root.isEdited || options.given || !(await loadsSchemaInVain(root, lineages, sources))) return build();
    const result = await runKustomize(root, context, { ...run, skipsSchema: true });
    // A complaint has to be about the kustomization that the deployer builds.
    return result.status === "failed" ? build() : result;
  };
  const { forecasting } = context;
  const first = await (forecasting && !options.given
    ? (await import("./forecast.ts")).forecastOr(buildQuickly, root, forecasting, context)
    : buildQuickly());
  // A deployer's other patches and its variables still say more than the files as they are written.
  const failing = root.isEdited && first.status === "failed" ? await failingPatches(root, build) : [];
  for (const { patch, complaint } of failing) {
    const failures = await failureOf(root, complaint, patch.select("patch")[0] ?? patch, context, given);
    obstacles.push(...failures.map((failure) => ({ ...failure, unseen: [] })));
  }
  const result = first.status === "failed" ? await build() : first;
  const whole = root.isEdited && root.root ? root.root : { file: scope.nameOf(root.file) };
  if (result.status === "missing") return { obstacles: [...obstacles, { ...MISSING, kind: "absent", at: whole }] };
  if (result.status === "failed") {
    const unread = options.given ? [] : await unreadableResources(root, context);
    for (const [node, obstacle] of unread) node.obstacles.push(obstacle);
    if (unread.length > 0) return buildObjects(root, context, options);
    const failures = await failureOf(root, result.complaint, whole, context, given);
    if (obstacles.length === 0) return { obstacles: failures };
    // What was left out may be all that is wrong. Accepting only that must not hide a fault of the rest.
    const isExplained = obstacles.some(({ outside }) => !outside);
    return { obstacles: [...obstacles, ...(isExplained ? [] : failures.map((each) => ({ ...each, ...REST_FAILS })))] };
  }

  const parsed = await sources.parse(result.output);
  if (parsed.fault) obstacles.push(fault(whole, `once rendered, ${parsed.fault.message}`, "mend what gives that"));
  const isAllKnown = nodes.every((node) => node.obstacles.length === 0 && !node.inflatesCharts);
  const matches = matchLineages(
    parsed.documents.map(({ value }) => value),
    lineages,
    isAllKnown,
  );
  const foreign = [...(options.foreign ?? []), ...nodes.flatMap((node) => node.foreign)];
  const text = new SourceText(scope.nameOf(root.file), Buffer.alloc(0));
  const owner = root.root ?? new SourceNode({ path: root.file, text, value: {}, at: { start: 0, end: 0 } });
  const objects = parsed.documents.map(({ value, span }, index) => ({
    ...objectOf(value, matches[index], owner, foreign),
    bytes: result.output.subarray(span.start, span.end),
  }));
  return { objects, obstacles };
}
