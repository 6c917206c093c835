/** Tells the files that are in Git or were fetched from those that only this machine has, which may hold secrets. */

import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { RenderContext } from "../../render/plan.ts";
import { trackedIn } from "../../system/git.ts";
import { getOrSet } from "../../util/once.ts";
import { isWithin } from "../../util/paths.ts";
import { repositoryAround, STANDARD_INPUT } from "../../workspace/workspace.ts";

/** `helm dependency build` fetches these, and most repositories ignore them. */
const DEPENDENCY = /[/\\]charts[/\\][^/\\]+\.tgz$/;

export class Publicity {
  readonly #roots = new Map<string, string | undefined>();
  readonly #tracked = new Map<string, Set<string> | undefined>();
  readonly #sources = new Map<string, boolean>();
  /** A run's sources only grow, so only those past `count` have yet to be judged. */
  readonly #verdicts = new WeakMap<Set<string>, { count: number; areShared: boolean }>();

  /** `cache` is the real path of the folder with the fetched sources. */
  constructor(private readonly cache: string) {}

  isFetched(path: string): boolean {
    return isWithin(this.cache, path);
  }

  /** `file` is a real path. */
  isShared(file: string, { workspace, configs }: RenderContext): boolean {
    if (this.isFetched(file) || DEPENDENCY.test(file)) return true;
    const root = getOrSet(this.#roots, dirname(file), () => repositoryAround(workspace, dirname(file)));
    if (root === undefined) {
      const targets = configs.all.flatMap(({ repositories }) => [...repositories.values()]);
      return targets.some((target) => isWithin(workspace.realPath(target), file));
    }
    // What the disk lacks is from an earlier revision.
    return getOrSet(this.#tracked, root, () => trackedIn(root))?.has(file) || !existsSync(file);
  }

  /** Says whether what deployers pass on, such as values and variables, can have come only from shared files. */
  hasSharedSources(context: RenderContext): boolean {
    const giving = context.configs.all.filter(
      ({ variables, clusters, charts }) => variables.size + charts.size || clusters,
    );
    const isShared = (file: string): boolean =>
      file !== STANDARD_INPUT &&
      getOrSet(this.#sources, file, () => this.isShared(context.workspace.realPath(file), context));
    const { paths } = context.sources;
    const verdict = getOrSet(this.#verdicts, paths, () => ({ count: 0, areShared: true }));
    if (verdict.count < paths.size) verdict.areShared &&= [...paths].slice(verdict.count).every(isShared);
    verdict.count = paths.size;
    return verdict.areShared && giving.every(({ document }) => !document || isShared(document.path));
  }
}
