/** Lets the programs of one pass over the queue share a temporary copy, such as that of a chart with many releases. */

import type { RenderContext } from "../../render/plan.ts";
import { type Temporary, temporaryFolder } from "../../system/cleanup.ts";
import { getOrSet } from "../../util/once.ts";

const copiesByRun = new WeakMap<RenderContext["sources"], Map<string, Temporary>>();

/** Gives the folder that `fill` has filled for this key. No program may write to it. */
export function sharedCopy({ sources }: RenderContext, key: unknown, fill: (folder: string) => void): string {
  const copies = getOrSet(copiesByRun, sources, () => new Map());
  return getOrSet(copies, JSON.stringify(key), () => {
    const copy = temporaryFolder();
    try {
      fill(copy.path);
    } catch (error) {
      copy.removeMeanwhile();
      throw error;
    }
    return copy;
  }).path;
}

/** The files may be edited before the next pass. */
export function dropSharedCopies({ sources }: RenderContext): void {
  for (const copy of copiesByRun.get(sources)?.values() ?? []) copy.removeMeanwhile();
  copiesByRun.delete(sources);
}
