/** Starts kustomize, or else kubectl's copy of it, allowed no more than the flags say. */

import { isAbsolute, join } from "node:path";
import { valueAtKeys } from "../../document/node.ts";
import { KUSTOMIZATION_NAMES } from "../../render/markers.ts";
import type { RenderContext } from "../../render/plan.ts";
import { type ProgramResult, runProgram } from "../../system/run-program.ts";
import { isMap } from "../../util/values.ts";
import { runOnWorkspace } from "../programs/workspace-copy.ts";
import type { Kustomization } from "./kustomization.ts";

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

function rewritten({ root, rewrites }: Kustomization): Buffer {
  const value: unknown = structuredClone(root?.value);
  for (const [{ keys }, replacement] of rewrites) {
    const holder = valueAtKeys(value, keys.slice(0, -1));
    if (isMap(holder) || Array.isArray(holder)) Object.assign(holder, { [String(keys.at(-1))]: replacement });
  }
  const withoutGaps = (_: string, inner: unknown) =>
    Array.isArray(inner) ? inner.filter((item) => item !== undefined) : inner;
  return Buffer.from(JSON.stringify(value, withoutGaps));
}

/** `written` holds files that exist nowhere, by the paths under which the build reads them. */
export async function runKustomize(
  root: Kustomization,
  context: RenderContext,
  written = new Map<string, Buffer>(),
  helmFlags: string[] = [],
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
  const inputs = {
    paths: [...new Set([...root.inputs(), ...nodes.flatMap(({ charts }) => charts), ...beside])],
    links: nodes.flatMap(({ links }) => links),
    files: new Map([...written, ...edited.map((node) => [node.marker, rewritten(node)] as const)]),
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
