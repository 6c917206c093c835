/** Finds what uses a file anywhere in its repository, whichever paths the run was given. */

import { basename, dirname } from "node:path";
import { KUSTOMIZATION_NAMES } from "../../render/markers.ts";
import type { Sources } from "../../render/sources.ts";
import type { Graph } from "../../renderers/kustomize/graph.ts";
import type { Kustomization } from "../../renderers/kustomize/kustomization.ts";
import { realPath } from "../../system/disk.ts";
import { getOrSet } from "../../util/once.ts";
import { type InlineOverlay, inlineOverlaysIn } from "./gitops.ts";
import { Search } from "./search.ts";

export class FileUsers {
  readonly #search = new Search();
  readonly #known = new Set<Kustomization>();
  readonly #byFile = new Map<string, Set<Kustomization>>();
  readonly #inline: InlineOverlay[] = [];

  constructor(
    private readonly graph: Graph,
    private readonly sources: Sources,
  ) {}

  /** A link and its target may lie in two repositories. */
  async searchAround(files: string[]): Promise<void> {
    const folders = files.flatMap((file) => [dirname(realPath(file)), realPath(dirname(file))]);
    for (const file of this.#search.around(folders)) {
      if (KUSTOMIZATION_NAMES.includes(basename(file))) this.add(await this.graph.load(file));
      this.#inline.push(...(await inlineOverlaysIn(file, this.sources)));
    }
  }

  /** The kustomizations that it includes count too, since each may also be deployed by itself. */
  add(root: Kustomization): void {
    for (const node of root.closure()) {
      if (this.#known.has(node)) continue;
      this.#known.add(node);
      for (const path of node.closure().flatMap(({ files, parts }) => [...files, ...parts.keys()]))
        getOrSet(this.#byFile, path, () => new Set()).add(node);
    }
  }

  kustomizationsOf(path: string): Kustomization[] {
    return [...(this.#byFile.get(path) ?? [])];
  }

  inlineOverlaysOf(path: string): InlineOverlay[] {
    const ways = [path, ...this.kustomizationsOf(path).map(({ file }) => file)];
    return this.#inline.filter(({ covers }) => ways.some(covers));
  }
}
