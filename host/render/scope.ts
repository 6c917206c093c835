/** Knows which files the user asked about, and what reports call them. Renderers go by real paths. */

import { dirname, isAbsolute, relative } from "node:path";
import type { Config } from "../config/config.ts";
import { getOrSet, once } from "../util/once.ts";
import { isWithin, pathsUpFrom } from "../util/paths.ts";
import type { FoundFile } from "../workspace/find.ts";
import { isIgnored } from "../workspace/ignore-list.ts";
import { STANDARD_INPUT, STANDARD_INPUT_NAME, type Workspace } from "../workspace/workspace.ts";

export class RenderScope {
  /** The key is the real path. */
  readonly found: Map<string, FoundFile>;
  readonly #folderNames: () => Map<string, string>;
  readonly #askedFolders = once(() => {
    const asked = [...this.found.keys()].filter((path) => this.isAsked(path));
    return new Set([...new Set(asked.map(dirname))].flatMap(pathsUpFrom));
  });
  readonly #foundByFolder = new Map<string, string[]>();
  readonly #isAbsolute: boolean;

  constructor(workspace: Workspace, files: FoundFile[]) {
    this.#folderNames = once(() => {
      const names = new Set(files.map(({ path }) => dirname(path)));
      return new Map(Array.from(names, (name) => [workspace.realPath(name), name]));
    });
    this.found = new Map(files.map((file) => [file.realPath, file]));
    this.#isAbsolute = files.every(({ path, isContext }) => isContext || isAbsolute(path));
  }

  nameOf(path: string): string {
    if (path === STANDARD_INPUT) return STANDARD_INPUT_NAME;
    const typed = this.found.get(path)?.path ?? this.#folderNames().get(path);
    return typed ?? (this.#isAbsolute ? path : relative(".", path) || ".");
  }

  isAsked(path: string): boolean {
    const file = this.found.get(path);
    return file !== undefined && !file.isContext;
  }

  /** Gives the real paths of the files at or below a real path. Many releases may ask about one chart. */
  foundIn(folder: string): string[] {
    return getOrSet(this.#foundByFolder, folder, () => [...this.found.keys()].filter((file) => isWithin(folder, file)));
  }

  hasAskedIn(folder: string): boolean {
    return this.#askedFolders().has(folder);
  }

  /** Only `exclude` counts here. What Git ignores, such as a fetched subchart, is deployed all the same. */
  isExcluded(path: string, { exclude }: Config): boolean {
    return !this.found.has(path) && isIgnored(exclude, path, false);
  }
}
