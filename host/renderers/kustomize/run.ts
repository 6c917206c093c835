/** Starts kustomize, or else kubectl's copy of it, allowed no more than the flags say. */

import { isAbsolute, join } from "node:path";
import { valueAtKeys } from "../../document/node.ts";
import { KUSTOMIZATION_NAMES } from "../../render/markers.ts";
import type { RenderContext } from "../../render/plan.ts";
import { type ProgramResult, runProgram } from "../../system/run-program.ts";
import { isMap } from "../../util/values.ts";
import { runOnWorkspace } from "../programs/workspace-copy.ts";
import type { Kustomization } from "./kustomization.ts";

const SCHEMA_FILE = ".wardpack-openapi.json";

async function build(
  args: string[],
  runsPlugins: boolean,
  scratch?: string,
  signal?: AbortSignal,
): Promise<ProgramResult> {
  // As in Flux, a kustomization may name a file outside its folder.
  const flags = ["--load-restrictor=LoadRestrictionsNone", ...(runsPlugins ? ["--enable-alpha-plugins"] : [])];
  // Remote bases come from the cache. This is the second line of defence: with no protocol allowed, git clones nothing.
  const env = { GIT_ALLOW_PROTOCOL: "none", ...(scratch && { TMPDIR: scratch }) };
  const result = await runProgram(
    "kustomize",
    ["build", ...args, ...flags, ...(runsPlugins ? ["--enable-exec"] : [])],
    env,
    signal,
  );
  return result.status === "missing" ? runProgram("kubectl", ["kustomize", ...args, ...flags], env, signal) : result;
}

function foldersOf({ root, folder }: Kustomization): string[] {
  return [folder, ...(root?.select("helmGlobals.chartHome").map(({ text }) => join(folder, text)) ?? [])];
}

function rewritten({ root, rewrites }: Kustomization, more?: object): Buffer {
  const value: unknown = structuredClone(more ? { ...(root?.value as object), ...more } : root?.value);
  for (const [{ keys }, replacement] of rewrites) {
    const holder = valueAtKeys(value, keys.slice(0, -1));
    if (isMap(holder) || Array.isArray(holder)) Object.assign(holder, { [String(keys.at(-1))]: replacement });
  }
  const withoutGaps = (_: string, inner: unknown) =>
    Array.isArray(inner) ? inner.filter((item) => item !== undefined) : inner;
  return Buffer.from(JSON.stringify(value, withoutGaps));
}

interface RunOptions {
  /** These files exist nowhere. Each has the path under which the build reads it. */
  written?: Map<string, Buffer>;
  helmFlags?: string[];
  /** An empty schema replaces that of Kubernetes. Only an edited kustomization can be told so. */
  skipsSchema?: boolean;
}

export async function runKustomize(
  root: Kustomization,
  context: RenderContext,
  { written = new Map(), helmFlags = [], skipsSchema }: RunOptions = {},
): Promise<ProgramResult> {
  const nodes = root.closure();
  // A plugin or a fetched chart may read any file beside the kustomization, and Kustomize unpacks charts there.
  const isAllowed = (node: Kustomization): boolean =>
    node.obstacles.some(({ entry }) => !entry || !node.rewrites.has(entry));
  const isOpenEnded = nodes.some(isAllowed);
  const inflatesCharts = nodes.some((node) => node.inflatesCharts);
  const edited = nodes.filter(({ isEdited, rewrites }) => isEdited || rewrites.size > 0);
  const beside = isOpenEnded ? nodes.flatMap(foldersOf) : [];
  const repeatable = {
    program: "kustomize" as const,
    isDerived: written.size + edited.length > 0,
    // Kustomize refuses a folder that has two of these.
    paths: nodes.flatMap(({ folder }) => KUSTOMIZATION_NAMES.map((name) => join(folder, name))),
  };
  const files = new Map([...written, ...edited.map((node) => [node.marker, rewritten(node)] as const)]);
  if (skipsSchema) {
    files.set(root.marker, rewritten(root, { openapi: { path: SCHEMA_FILE } }));
    files.set(join(root.folder, SCHEMA_FILE), Buffer.from('{"definitions":{}}'));
  }
  const inputs = {
    paths: [...new Set([...root.inputs(), ...nodes.flatMap(({ charts }) => charts), ...beside])],
    links: nodes.flatMap(({ links }) => links),
    files,
    writes: inflatesCharts,
    litters: isOpenEnded || inflatesCharts,
    repeatable: isOpenEnded || inflatesCharts ? undefined : repeatable,
  };
  const hasAbsolutePath = nodes.some(({ realPaths }) => [...realPaths.keys()].some(isAbsolute));
  if (hasAbsolutePath && context.workspace.editsIn(inputs.paths).length > 0)
    return { status: "failed", complaint: "an absolute path leads out of the copy that has the edits" };
  const runsPlugins = isOpenEnded && context.options.allowsPlugins;
  const key = [root.folder, inputs.paths, runsPlugins, inflatesCharts && helmFlags];
  return runOnWorkspace(context, key, inputs, (pathOf, scratch, signal) =>
    build(
      [pathOf(root.folder), ...(inflatesCharts ? ["--enable-helm", ...helmFlags] : [])],
      runsPlugins,
      scratch,
      signal,
    ),
  );
}
