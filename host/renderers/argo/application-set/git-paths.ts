/** Finds the folders and files that a git generator's patterns match. Paths start at the repository's root. */

import { join, posix } from "node:path";
import picomatch from "picomatch";
import { getOrSet } from "../../../util/once.ts";
import type { Artifact } from "../../../workspace/artifact.ts";
import { IgnoreList, isIgnored } from "../../../workspace/ignore-list.ts";
import type { FolderEntry } from "../../../workspace/workspace.ts";
import type { Source } from "../../gitops/source.ts";

const PLAIN_GLOB = { dot: true, nobrace: true, noextglob: true, nonegate: true };

/** Gives what a pattern has before the name with its first wildcard. */
export function fixedPartOf(pattern: string): string {
  return pattern.replace(/[^/]*[*?[\\].*/s, "");
}

/** A wildcard takes any character, the separator too. */
function matcherOf(pattern: string): (path: string) => boolean {
  const flat = (text: string): string => text.replaceAll("/", "\u001f");
  const literal = flat(pattern).replace(/(?<!\\)[()|"]/g, "\\$&");
  const matches = picomatch(literal.replace(/\*+/g, "*") || "\0", { ...PLAIN_GLOB, posix: true });
  return (path) => matches(flat(path));
}

export class GitPaths {
  readonly #gitignores = new Map<string, IgnoreList[]>();
  readonly #files: Artifact;
  readonly #isCheckout: boolean;

  constructor({ files, foreign }: Source) {
    this.#files = files;
    this.#isCheckout = foreign.length === 0;
  }

  /** Gives the files at or below a path. */
  filesIn(path: string): string[] {
    return this.#matching(path.split("/").map((name) => (other) => other === name)).flatMap((each) => this.#walk(each));
  }

  /** A wildcard stays within one name, and Git holds no folder without a file. */
  folders(pattern: string, includesHidden: boolean): string[] {
    const tests = pattern.split("/").map(matcherOf);
    return this.#matching(tests.map((matches) => (name) => matches(name) && (includesHidden || !name.startsWith("."))))
      .filter((entry) => entry.type === "folder" && this.#holdsFile(entry))
      .map(({ name }) => name);
  }

  /** `git ls-files` lets a wildcard cross folders, and takes a folder for all that it holds. Argo CD's newer way does neither. */
  filesLike(written: string, isNewGlobbing: boolean): string[] {
    const pattern = posix.normalize(written || ".").replace(/^\/+/, "");
    const fixed = fixedPartOf(pattern).replace(/^\.\/?$|\/$/, "");
    const candidates = fixed === "" ? this.#walk({ name: "", type: "folder" }) : this.filesIn(fixed);
    if (!isNewGlobbing && fixedPartOf(pattern) === pattern) return candidates;
    const matches = isNewGlobbing ? picomatch(pattern, { ...PLAIN_GLOB, nobrace: false }) : matcherOf(pattern);
    return candidates.filter((path) => matches(path));
  }

  /** Each has its whole path as its name. Git has neither what it ignores nor what lies behind a link to a folder. */
  #entriesOf({ name: folder, type }: FolderEntry): FolderEntry[] {
    const files = this.#files;
    const isInGit = ({ name, type }: FolderEntry): boolean => {
      const path = join(files.root, name);
      if (type !== "file" && (type !== "folder" || files.realPath(path) !== path)) return false;
      return !isIgnored(this.#gitignoresIn(folder), path, type === "folder") || files.isTracked(path);
    };
    const entries = type === "folder" ? files.list(join(files.root, folder)) : [];
    return entries.map((entry) => ({ ...entry, name: posix.join(folder, entry.name) })).filter(isInGit);
  }

  /** What was fetched holds only tracked files. */
  #gitignoresIn(folder: string): IgnoreList[] {
    if (!this.#isCheckout) return [];
    return getOrSet(this.#gitignores, folder, () => [
      ...(folder === "" ? [] : this.#gitignoresIn(folder.replace(/\/?[^/]*$/, ""))),
      IgnoreList.ofGitignore(this.#files, join(this.#files.root, folder)),
    ]);
  }

  #matching(tests: ((name: string) => boolean)[]): FolderEntry[] {
    let found: FolderEntry[] = [{ name: "", type: "folder" }];
    for (const matches of tests)
      found = found.flatMap((folder) => this.#entriesOf(folder)).filter(({ name }) => matches(posix.basename(name)));
    return found;
  }

  #walk(entry: FolderEntry): string[] {
    return entry.type === "file" ? [entry.name] : this.#entriesOf(entry).flatMap((inner) => this.#walk(inner));
  }

  #holdsFile(entry: FolderEntry): boolean {
    return entry.type === "file" || this.#entriesOf(entry).some((inner) => this.#holdsFile(inner));
  }
}
