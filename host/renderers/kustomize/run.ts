/** Starts kustomize, or else kubectl's copy of it, allowed no more than the flags say. */

import { isAbsolute, join, resolve } from "node:path";
import type { RenderContext, RenderOptions } from "../../render/plan.ts";
import { type ProgramResult, runProgram } from "../programs/run.ts";
import { runOnWorkspace } from "../programs/workspace-copy.ts";
import type { Kustomization } from "./graph.ts";

async function build(folder: string, options: RenderOptions, scratch?: string): Promise<ProgramResult> {
  const { allowsRemote, allowsPlugins } = options;
  // As in Flux, a kustomization may name a file outside its folder.
  const args = [folder, "--load-restrictor=LoadRestrictionsNone"];
  if (allowsRemote) args.push("--enable-helm");
  if (allowsPlugins) args.push("--enable-alpha-plugins");
  // This is the second line of defence: with no protocol allowed, git clones nothing.
  const git = allowsRemote ? { GIT_TERMINAL_PROMPT: "0" } : { GIT_ALLOW_PROTOCOL: "none" };
  const env = scratch ? { ...git, TMPDIR: scratch } : git;
  const result = await runProgram("kustomize", ["build", ...args, ...(allowsPlugins ? ["--enable-exec"] : [])], env);
  return result.status === "missing" ? runProgram("kubectl", ["kustomize", ...args], env) : result;
}

function foldersOf({ root, folder }: Kustomization): string[] {
  return [folder, ...(root?.select("helmGlobals.chartHome").map(({ text }) => join(folder, text)) ?? [])];
}

export async function runKustomize(root: Kustomization, context: RenderContext): Promise<ProgramResult> {
  const nodes = root.closure();
  // A plugin or a fetched chart may read any file beside the kustomization, and Kustomize unpacks charts there.
  const isOpenEnded = nodes.some(({ obstacles }) => obstacles.length > 0);
  const inputs = {
    paths: [...new Set([...root.inputs(), ...(isOpenEnded ? nodes.flatMap(foldersOf) : [])])],
    links: nodes.flatMap(({ folder, realPaths }) =>
      Array.from(realPaths, ([path, real]): [string, string] => [resolve(folder, path), real]),
    ),
    writes: nodes.some((node) => node.inflatesCharts),
    litters: isOpenEnded,
  };
  const hasAbsolutePath = nodes.some(({ realPaths }) => [...realPaths.keys()].some(isAbsolute));
  if (hasAbsolutePath && context.workspace.editsIn(inputs.paths).size > 0)
    return { status: "failed", complaint: "an absolute path leads out of the copy that has the edits" };
  return runOnWorkspace(context, root.folder, inputs, (pathOf, scratch) =>
    build(pathOf(root.folder), context.options, scratch),
  );
}
