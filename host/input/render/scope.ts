/** Which files the user asked about, and what reports call them. Everything in host/input/render goes by real paths. */
import { realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import type { FoundFile } from "../find.ts";
import { type IgnoreList, isIgnored } from "../ignores.ts";
import { STANDARD_INPUT } from "../read.ts";

export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    // Whoever reads it will say what is wrong.
    return resolve(path);
  }
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export class Scope {
  readonly found = new Map<string, FoundFile>();
  readonly #folderNames = new Map<string, string>();
  readonly #isAbsolute: boolean;

  constructor(
    files: FoundFile[],
    private readonly excludes: IgnoreList[],
  ) {
    for (const file of files) {
      this.found.set(file.realPath ?? (file.path === STANDARD_INPUT ? file.path : realPath(file.path)), file);
    }
    for (const folder of new Set(files.map(({ path }) => dirname(path))))
      this.#folderNames.set(realPath(folder), folder);
    this.#isAbsolute = files.every(({ path }) => isAbsolute(path));
  }

  nameOf(path: string): string {
    const typed = this.found.get(path)?.path ?? this.#folderNames.get(path);
    return typed ?? (this.#isAbsolute ? path : relative(".", path) || ".");
  }

  /** By `exclude` alone: what git ignores, such as a fetched subchart, is deployed all the same. */
  isExcluded(path: string): boolean {
    return !this.found.has(path) && isIgnored(this.excludes, path, false);
  }
}
