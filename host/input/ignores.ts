/** .gitignore files, and `exclude` patterns in the same syntax. */
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import type { Ignore } from "ignore";

export const GITIGNORE = ".gitignore";

/** Patterns, and the absolute folder that they are relative to. */
export class IgnoreList {
  readonly #matcher: Ignore;

  constructor(
    readonly folder: string,
    patterns: string | string[],
  ) {
    const ignore: typeof import("ignore") = createRequire(import.meta.url)("ignore");
    this.#matcher = ignore({ ignorecase: false }).add(patterns);
  }

  static ofGitignore(folder: string): IgnoreList {
    try {
      return new IgnoreList(folder, readFileSync(join(folder, GITIGNORE), "utf8"));
    } catch {
      // Without it more is checked, never less.
      return new IgnoreList(folder, []);
    }
  }

  /** True to leave an absolute path out, false to take it after all, undefined if no pattern speaks of it. */
  verdict(path: string, isFolder: boolean): boolean | undefined {
    const inside = relative(this.folder, path);
    if (inside === "" || inside.split(sep)[0] === ".." || isAbsolute(inside)) return undefined;
    const { ignored, unignored } = this.#matcher.test(inside.replaceAll(sep, "/") + (isFolder ? "/" : ""));
    return ignored || (unignored ? false : undefined);
  }
}

/** The last list that speaks of the path decides. */
export function isIgnored(lists: readonly IgnoreList[], path: string, isFolder: boolean): boolean {
  return lists.reduce((ignored, list) => list.verdict(path, isFolder) ?? ignored, false);
}

/** The .gitignore files between `folder` and the root of its repository, or else the working folder. Outermost first. */
export function gitignoresAbove(folder: string): IgnoreList[] {
  const above: string[] = [];
  let current = folder;
  while (!existsSync(join(current, ".git")) && dirname(current) !== current) {
    current = dirname(current);
    above.push(current);
  }
  const counted = existsSync(join(current, ".git")) ? above : above.slice(0, above.indexOf(process.cwd()) + 1);
  return counted
    .reverse()
    .flatMap((parent) => (existsSync(join(parent, GITIGNORE)) ? [IgnoreList.ofGitignore(parent)] : []));
}
