/** Knows which files the user asked about, and what reports call them. Renderers go by real paths. */

import { dirname, isAbsolute, relative } from "node:path";
import type { Config } from "../config/config.ts";
import type { FoundFile } from "../workspace/find.ts";
import { isIgnored } from "../workspace/ignore-list.ts";
import type { Workspace } from "../workspace/workspace.ts";

export class RenderScope {
  /** The key is the real path. */
  readonly found: Map<string, FoundFile>;
  #folderNames: Map<string, string> | undefined;
  readonly #isAbsolute: boolean;

  constructor(
    private readonly workspace: Workspace,
    private readonly files: FoundFile[],
  ) {
    this.found = new Map(files.map((file) => [file.realPath, file]));
    this.#isAbsolute = files.every(({ path, isContext }) => isContext || isAbsolute(path));
  }

  nameOf(path: string): string {
    this.#folderNames ??= new Map(
      Array.from(new Set(this.files.map(({ path }) => dirname(path))), (name) => [this.workspace.realPath(name), name]),
    );
    const typed = this.found.get(path)?.path ?? this.#folderNames.get(path);
    return typed ?? (this.#isAbsolute ? path : relative(".", path) || ".");
  }

  isAsked(path: string): boolean {
    const file = this.found.get(path);
    return file !== undefined && !file.isContext;
  }

  /** Only `exclude` counts here. What Git ignores, such as a fetched subchart, is deployed all the same. */
  isExcluded(path: string, { exclude }: Config): boolean {
    return !this.found.has(path) && isIgnored(exclude, path, false);
  }
}
