/** Finds the patches that Kustomize cannot apply, since its errors do not say which one they are about. */

import type { SourceNode } from "../../document/node.ts";
import type { ProgramResult } from "../../system/run-program.ts";
import type { Kustomization } from "./kustomization.ts";

/** Each takes a build of its own. */
const MOST_PATCHES = 30;

/** Gives each with the program's complaint, and leaves them out of `root`. It gives none if the fault lies elsewhere. */
export async function failingPatches(
  root: Kustomization,
  build: () => Promise<ProgramResult>,
): Promise<{ patch: SourceNode; complaint: string }[]> {
  const rewritten = [...root.rewrites.keys()].map(({ keys }) => keys.slice(0, 2).join("/"));
  const patches = (root.root?.select("patches[]") ?? []).filter(({ keys }) => !rewritten.includes(keys.join("/")));
  if (patches.length === 0 || patches.length > MOST_PATCHES) return [];
  for (const patch of patches) root.rewrites.set(patch, undefined);
  const buildsWithout = (await build()).status === "done";
  const failing = [];
  for (const patch of patches) {
    root.rewrites.delete(patch);
    const result = buildsWithout ? await build() : undefined;
    if (result?.status !== "failed") continue;
    root.rewrites.set(patch, undefined);
    failing.push({ patch, complaint: result.complaint });
  }
  return failing;
}
