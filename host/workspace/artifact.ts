/** Shows a folder as a deployer gets it: nothing outside it exists, and it may lack some files and have others. */

import { dirname, join, relative, resolve, sep } from "node:path";
import { orElse } from "../util/errors.ts";
import { getOrSet } from "../util/once.ts";
import { isWithin } from "../util/paths.ts";
import { type FileType, type FolderEntry, typeOf, type Workspace } from "./workspace.ts";

export interface ArtifactRules {
  /** Says why a path of the folder is not part of it, in words that follow "it". */
  leavesOut?(path: string, isFolder: boolean): string | undefined;
  /** Without this, a link counts if it stays within the folder. */
  dropsLinks?: boolean;
  /** These files lie elsewhere. Each has its real path, or those of the files that are merged into it. */
  added?: Map<string, string[]>;
}

export class Artifact implements Workspace {
  readonly #addedFolders = new Map<string, Map<string, FileType>>();

  /** `root` is a real path, and need not exist if all files are added. */
  constructor(
    private readonly base: Workspace,
    readonly root: string,
    readonly rules: ArtifactRules = {},
  ) {
    for (const file of rules.added?.keys() ?? []) {
      for (let path = file; path !== root && isWithin(root, path); path = dirname(path)) {
        const entries = getOrSet(this.#addedFolders, dirname(path), () => new Map());
        entries.set(relative(dirname(path), path), path === file ? "file" : "folder");
      }
    }
  }

  /** A deployer's path starts at the root and cannot leave it. */
  pathOf(written: string): string {
    return resolve(this.root, `.${join(sep, written)}`);
  }

  /** Says why something that the disk has is not there, in words that follow "it". */
  whyAbsent(path: string): string | undefined {
    const type = typeOf(this.base, path);
    if (!isWithin(this.root, path)) return "lies outside the source";
    if (type === undefined) return undefined;
    const real = this.base.realPath(path);
    if (real !== path && this.rules.dropsLinks) return "is behind a symbolic link, which the source drops";
    if (!isWithin(this.root, real)) return "is behind a symbolic link that leaves the source";
    return path === this.root ? undefined : this.rules.leavesOut?.(path, type === "folder");
  }

  stat(path: string): FileType | undefined {
    if (this.rules.added?.has(path)) return "file";
    if (this.#addedFolders.has(path)) return "folder";
    return this.whyAbsent(path) ? undefined : this.base.stat(path);
  }

  list(folder: string): FolderEntry[] {
    const own = this.whyAbsent(folder) ? [] : orElse(() => this.base.list(folder), []);
    const names = new Set([...own.map(({ name }) => name), ...(this.#addedFolders.get(folder)?.keys() ?? [])]);
    return [...names].sort().flatMap((name) => {
      const type = name === ".git" ? undefined : typeOf(this, join(folder, name));
      return type ? [{ name, type }] : [];
    });
  }

  /** Gives the files at or below a path, in the order of a walk. `enters` may keep it out of a folder. */
  filesIn(path: string, enters: (folder: string) => boolean = () => true, above: string[] = []): string[] {
    const [type, real] = [typeOf(this, path), this.realPath(path)];
    if (type !== "folder") return type === "file" ? [path] : [];
    if (above.includes(real) || (above.length > 0 && !enters(path))) return [];
    return this.list(path).flatMap(({ name }) => this.filesIn(join(path, name), enters, [...above, real]));
  }

  /** Gives what the disk has at or below a folder, and the artifact lacks. */
  hiddenIn(folder: string): string[] {
    return orElse(() => this.base.list(folder), []).flatMap(({ name, type }) => {
      const path = join(folder, name);
      if (name === ".git" || name === "node_modules") return [];
      if ((type === "link" || this.rules.leavesOut) && this.whyAbsent(path)) return [path];
      return type === "folder" ? this.hiddenIn(path) : [];
    });
  }

  layersOf(path: string): string[] {
    return this.rules.added?.get(path) ?? [this.realPath(path)];
  }

  /** A folder of added files has no other path than the one in the artifact. */
  realPath(path: string): string {
    return this.rules.added?.get(path)?.at(-1) ?? (this.#addedFolders.has(path) ? path : this.base.realPath(path));
  }

  read(path: string): Buffer {
    return this.base.read(this.realPath(path));
  }

  isTracked(path: string): boolean {
    return this.base.isTracked(path);
  }

  linkAt(path: string): string | undefined {
    return this.base.linkAt(path);
  }

  editsIn(paths: string[]): string[] {
    return this.base.editsIn(paths);
  }
}
