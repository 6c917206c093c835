/** Reads .gitignore files, and `exclude` patterns in the same syntax. */

import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { isWithin } from "../util/paths.ts";
import { repositoryAround, typeOf, type Workspace } from "./workspace.ts";

export const GITIGNORE = ".gitignore";

/** The patterns start at an absolute folder. */
export class IgnoreList {
  readonly #matcher: Ignore;
  readonly #prefix: string;

  constructor(
    readonly folder: string,
    patterns: string | string[],
  ) {
    this.#matcher = ignore({ ignorecase: false }).add(patterns);
    this.#prefix = folder + sep;
  }

  static ofGitignore(workspace: Workspace, folder: string): IgnoreList {
    try {
      return new IgnoreList(folder, workspace.read(join(folder, GITIGNORE)).toString());
    } catch {
      // Without it more is checked, never less.
      return new IgnoreList(folder, []);
    }
  }

  /** Gives true to leave an absolute path out, false to take it after all, and undefined if no pattern speaks of it. */
  verdict(path: string, isFolder: boolean): boolean | undefined {
    // `relative` would take longer than the matching.
    const isPlain = path.startsWith(this.#prefix) && !/[/\\](?:\.{0,2})(?:[/\\]|$)/.test(path);
    const inside = isPlain ? path.slice(this.#prefix.length) : relative(this.folder, path);
    if (inside === "" || inside.split(sep)[0] === ".." || isAbsolute(inside)) return undefined;
    const { ignored, unignored } = this.#matcher.test(inside.replaceAll(sep, "/") + (isFolder ? "/" : ""));
    return ignored || (unignored ? false : undefined);
  }
}

/** The last list that speaks of the path decides. */
export function isIgnored(lists: readonly IgnoreList[], path: string, isFolder: boolean): boolean {
  return lists.reduce((ignored, list) => list.verdict(path, isFolder) ?? ignored, false);
}

/** Gives the .gitignore files from the root of the repository, or else from the working folder, down to `folder`. */
export function gitignoresAbove(workspace: Workspace, folder: string): IgnoreList[] {
  const top = repositoryAround(workspace, folder) ?? resolve(".");
  const lists: IgnoreList[] = [];
  for (let current = folder; current !== top && isWithin(top, current); ) {
    current = dirname(current);
    if (typeOf(workspace, join(current, GITIGNORE))) lists.unshift(IgnoreList.ofGitignore(workspace, current));
  }
  return lists;
}
