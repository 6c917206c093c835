/** Finds the files to read, from the paths that the user gave. */

import { join, resolve, sep } from "node:path";
import type { Input } from "../model/input.ts";
import type { InputError } from "../model/results.ts";
import { causeOf } from "../util/errors.ts";
import { GITIGNORE, gitignoresAbove, IgnoreList, isIgnored } from "./ignore-list.ts";
import { readText } from "./text.ts";
import {
  type FileType,
  type FolderEntry,
  NEVER_ENTERED,
  NO_SUCH_FILE,
  STANDARD_INPUT,
  STANDARD_INPUT_NAME,
  typeOf,
  type Workspace,
} from "./workspace.ts";

export const MANIFEST_NAME: RegExp = /\.(?:ya?ml|json)$|^Kustomization$/i;
export const ANY_NAME: RegExp = /./;
const GLOB_SIGNS = /[*?[{]/;

export interface FoundFile {
  /** This is the path as the user would write it. */
  path: string;
  realPath: string;
  /** The user named this very file, and so expects a manifest. */
  isNamed: boolean;
  /** The user did not ask about it, so it is read only for other files to refer to. */
  isContext?: boolean;
  /** It lies outside the paths, and is of use only as far as it deploys something of them. */
  isNearby?: boolean;
}

export interface Found {
  files: FoundFile[];
  errors: InputError[];
}

/** Gives the `exclude` patterns that hold in a folder. Folders under the same settings get the same array. */
export type ExcludesIn = (folder: string) => Promise<IgnoreList[]>;

/** This decides what a walk leaves out. */
interface Filter {
  gitignores: IgnoreList[];
  /** `ExcludesIn` gave these lists, and the walk heeds some of them. */
  excludes?: { given: IgnoreList[]; heeded: IgnoreList[] };
  matches?: (path: string) => boolean;
}

class Search {
  readonly errors: InputError[] = [];
  /** The key is the real path, so that no link or overlapping argument has a file read twice. */
  readonly files = new Map<string, FoundFile>();
  #seenFolders = new Set<string>();
  /** Links wait until the rest is walked, so that a file is reported under its own name. */
  readonly #links: { path: string; filter: Filter }[] = [];

  constructor(
    private readonly workspace: Workspace,
    private readonly excludesIn: ExcludesIn | undefined,
    private readonly names: RegExp,
  ) {}

  async add(path: string): Promise<void> {
    this.#seenFolders = new Set();
    let type: FileType | undefined;
    try {
      type = path === STANDARD_INPUT ? "other" : this.workspace.stat(path);
    } catch (error) {
      return this.#refuse(path, causeOf(error));
    }
    if (type === "folder") return this.#walk(path);
    if (type === undefined) return GLOB_SIGNS.test(path) ? this.#addGlob(path) : this.#refuse(path, NO_SUCH_FILE);
    const realPath = type === "file" ? this.workspace.realPath(path) : path;
    this.files.set(realPath, { path, realPath, isNamed: true });
  }

  #refuse(file: string, cause: string): void {
    this.errors.push({ file, message: `cannot read it: ${cause}` });
  }

  async #addGlob(pattern: string): Promise<void> {
    const { base, matches } = (await import("./glob.ts")).parseGlob(pattern);
    let matched = 0;
    if (typeOf(this.workspace, base) === "folder") await this.#walk(base, (path) => matches(path) && ++matched > 0);
    if (matched === 0) this.errors.push({ file: pattern, message: "no YAML or JSON file matches this pattern" });
  }

  async #walk(folder: string, matches?: Filter["matches"]): Promise<void> {
    const { workspace } = this;
    const gitignores = notLeavingOut(folder, gitignoresAbove(workspace, resolve(folder)));
    await this.#enter(folder, workspace.realPath(folder), { gitignores, matches });
    for (let link = this.#links.shift(); link; link = this.#links.shift()) {
      const { path, filter } = link;
      const type = typeOf(workspace, path);
      if (type === "folder") await this.#enterUnlessLeftOut(path, workspace.realPath(path), filter);
      // A broken link is taken too, and reading it then says what is wrong.
      else if (type !== "other") this.#take(path, workspace.realPath(path), filter);
    }
  }

  async #enterUnlessLeftOut(folder: string, realFolder: string, filter: Filter): Promise<void> {
    if (this.#leavesOut(filter, folder, true)) return;
    // In an ignored folder that holds tracked files, the other files stay ignored.
    const isIgnoredByGit = isIgnored(filter.gitignores, resolve(folder), true);
    const gitignores = isIgnoredByGit ? filter.gitignores : notLeavingOut(folder, filter.gitignores);
    await this.#enter(folder, realFolder, { ...filter, gitignores });
  }

  async #enter(folder: string, realFolder: string, outer: Filter): Promise<void> {
    if (this.#seenFolders.has(realFolder)) return;
    this.#seenFolders.add(realFolder);
    let entries: FolderEntry[];
    try {
      entries = this.workspace.list(folder);
    } catch (error) {
      return this.#refuse(folder, causeOf(error));
    }
    const given = (await this.excludesIn?.(folder)) ?? [];
    const heeded = notLeavingOut(folder, given === outer.excludes?.given ? outer.excludes.heeded : given);
    const filter = { ...outer, excludes: { given, heeded } };
    if (entries.some(({ name }) => name === GITIGNORE))
      filter.gitignores = [...outer.gitignores, IgnoreList.ofGitignore(this.workspace, resolve(folder))];
    const [prefix, realPrefix] = [prefixFor(folder), prefixFor(realFolder)];
    for (const { name, type } of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (NEVER_ENTERED.includes(name)) continue;
      if (type === "link") this.#links.push({ path: prefix + name, filter });
      else if (type === "folder") await this.#enterUnlessLeftOut(prefix + name, realPrefix + name, filter);
      else if (type === "file") this.#take(prefix + name, realPrefix + name, filter);
    }
  }

  #take(path: string, realPath: string, filter: Filter): void {
    const name = path.slice(path.lastIndexOf(sep) + 1);
    if (!this.names.test(name) || this.#leavesOut(filter, path, false) || filter.matches?.(path) === false) return;
    if (!this.files.has(realPath)) this.files.set(realPath, { path, realPath, isNamed: false });
  }

  #leavesOut({ gitignores, excludes }: Filter, path: string, isFolder: boolean): boolean {
    const isIn = (lists: IgnoreList[] = []): boolean => lists.length > 0 && isIgnored(lists, resolve(path), isFolder);
    return isIn(excludes?.heeded) || (isIn(gitignores) && !this.workspace.isTracked(path));
  }
}

/** Gives what `join` would put before a name in the folder. Calling `join` for each file is too slow. */
function prefixFor(folder: string): string {
  return join(folder, "_").slice(0, -1);
}

/** A folder that the user names, or that a nearer list takes back, is read even where a list leaves it out. */
function notLeavingOut(folder: string, lists: IgnoreList[]): IgnoreList[] {
  return lists.filter((list) => list.verdict(resolve(folder), true) !== true);
}

export async function findFiles(
  workspace: Workspace,
  paths: string[],
  excludesIn?: ExcludesIn,
  names: RegExp = MANIFEST_NAME,
): Promise<Found> {
  const search = new Search(workspace, excludesIn, names);
  for (const path of paths) await search.add(path);
  return { files: [...search.files.values()], errors: search.errors };
}

export function fileInput(workspace: Workspace, { path, isNamed, isContext }: Omit<FoundFile, "realPath">): Input {
  let text: Buffer | undefined;
  const read = (): Buffer => {
    text ??= readText(workspace, path);
    return text;
  };
  return { file: path === STANDARD_INPUT ? STANDARD_INPUT_NAME : path, isExpected: isNamed, isContext, read };
}
