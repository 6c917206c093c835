/** From the paths that the user gave to the files to read. */
import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join, normalize, resolve, sep } from "node:path";
import { causeOf, errorCode } from "../errors.ts";
import { GITIGNORE, gitignoresAbove, IgnoreList, isIgnored } from "./ignores.ts";
import { STANDARD_INPUT } from "./read.ts";

export const MANIFEST_NAME: RegExp = /\.(?:ya?ml|json)$|^Kustomization$/i;
const NEVER_ENTERED = [".git", "node_modules"];
const GLOB_SIGNS = /[*?[{]/;

export interface FoundFile {
  /** As the user would write it. */
  path: string;
  /** Whether the user named this very file, and so expects a manifest. */
  isNamed: boolean;
  /** Where a walk has worked it out already. */
  realPath?: string;
}

export interface Found {
  files: FoundFile[];
  errors: { file: string; message: string }[];
}

/** What a walk leaves out. */
interface Filter {
  gitignores: IgnoreList[];
  excludes: IgnoreList[];
  matches?: (path: string) => boolean;
}

class Search implements Found {
  readonly errors: Found["errors"] = [];
  /** By real path, so that no link or overlapping argument has a file read twice. */
  readonly #files = new Map<string, FoundFile>();
  #seenFolders = new Set<string>();
  /** Links wait until the rest is walked, so that a file is reported under its own name. */
  readonly #links: { path: string; filter: Filter }[] = [];

  constructor(private readonly excludes: IgnoreList[]) {}

  get files(): FoundFile[] {
    return [...this.#files.values()];
  }

  add(path: string): void {
    this.#seenFolders = new Set();
    try {
      const stats = path === STANDARD_INPUT ? undefined : statSync(path);
      if (stats?.isDirectory()) this.#walk(path, this.#filterFor(path));
      else this.#take(path, stats?.isFile() ? realpathSync.native(path) : path, true);
    } catch (error) {
      if (errorCode(error) === "ENOENT" && GLOB_SIGNS.test(path)) this.#addGlob(path);
      else this.errors.push({ file: path, message: `cannot read it: ${causeOf(error)}` });
    }
  }

  #addGlob(pattern: string): void {
    const picomatch: typeof import("picomatch") = createRequire(import.meta.url)("picomatch");
    const glob = normalize(pattern).replaceAll(sep, "/").replace(/\/$/, "");
    const base = picomatch.scan(glob).base || ".";
    const isMatch = picomatch([glob, `${glob}/**`], { dot: true });
    let matched = 0;
    const matches = (path: string): boolean => isMatch(path.replaceAll(sep, "/")) && ++matched > 0;
    if (statSync(base, { throwIfNoEntry: false })?.isDirectory())
      this.#walk(base, { ...this.#filterFor(base), matches });
    if (matched === 0) this.errors.push({ file: pattern, message: "no YAML or JSON file matches this pattern" });
  }

  #filterFor(folder: string): Filter {
    return sparing(folder, { gitignores: gitignoresAbove(resolve(folder)), excludes: this.excludes });
  }

  #take(path: string, realPath: string, isNamed: boolean): void {
    if (isNamed) this.#files.set(realPath, { path, isNamed });
    else if (!this.#files.has(realPath)) this.#files.set(realPath, { path, isNamed, realPath });
  }

  #walk(folder: string, filter: Filter): void {
    this.#enter(folder, realpathSync.native(folder), filter);
    for (let link = this.#links.shift(); link; link = this.#links.shift()) {
      try {
        this.#visit(link.path, realpathSync.native(link.path), statSync(link.path), link.filter);
      } catch (error) {
        if (this.#wants(link.path, link.filter))
          this.errors.push({ file: link.path, message: `cannot read it: ${causeOf(error)}` });
      }
    }
  }

  #enter(folder: string, realFolder: string, outer: Filter): void {
    if (this.#seenFolders.has(realFolder)) return;
    this.#seenFolders.add(realFolder);
    let entries: Dirent[];
    try {
      entries = readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      this.errors.push({ file: folder, message: `cannot read it: ${causeOf(error)}` });
      return;
    }
    const hasOwn = entries.some(({ name }) => name === GITIGNORE);
    const filter = hasOwn
      ? { ...outer, gitignores: [...outer.gitignores, IgnoreList.ofGitignore(resolve(folder))] }
      : outer;
    const [prefix, realPrefix] = [prefixFor(folder), prefixFor(realFolder)];
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (NEVER_ENTERED.includes(entry.name)) continue;
      const path = prefix + entry.name;
      if (entry.isSymbolicLink()) this.#links.push({ path, filter });
      else this.#visit(path, realPrefix + entry.name, entry, filter);
    }
  }

  #visit(path: string, realPath: string, type: Pick<Dirent, "isDirectory" | "isFile">, filter: Filter): void {
    if (type.isDirectory()) {
      if (!leavesOut(filter, path, true)) this.#enter(path, realPath, sparing(path, filter));
    } else if (type.isFile() && this.#wants(path, filter)) {
      this.#take(path, realPath, false);
    }
  }

  #wants(path: string, filter: Filter): boolean {
    const name = path.slice(path.lastIndexOf(sep) + 1);
    return MANIFEST_NAME.test(name) && !leavesOut(filter, path, false) && (filter.matches?.(path) ?? true);
  }
}

/** What `join` would put before a name in the folder. It is too slow to call for each file. */
function prefixFor(folder: string): string {
  return join(folder, "_").slice(0, -1);
}

/** A folder that the user names, or that a nearer list takes back, is read even where a list leaves it out. */
function sparing(folder: string, filter: Filter): Filter {
  const spares = (list: IgnoreList): boolean => list.verdict(resolve(folder), true) !== true;
  return { ...filter, gitignores: filter.gitignores.filter(spares), excludes: filter.excludes.filter(spares) };
}

function leavesOut({ gitignores, excludes }: Filter, path: string, isFolder: boolean): boolean {
  return [gitignores, excludes].some((lists) => lists.length > 0 && isIgnored(lists, resolve(path), isFolder));
}

export function findFiles(paths: string[], excludes: IgnoreList[]): Found {
  const search = new Search(excludes);
  for (const path of paths) search.add(path);
  return { files: search.files, errors: search.errors };
}
