/** Code hosts know a file by its path from the root of the repository, wherever the command ran. */

import { existsSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import type { Finding } from "../model/results.ts";
import type { Changes } from "../model/update.ts";
import { Disk, realPath } from "../system/disk.ts";
import { getOrSet } from "../util/once.ts";
import { isWithin } from "../util/paths.ts";
import { repositoryAround } from "../workspace/workspace.ts";
import { fingerprintsOf } from "./fingerprint.ts";

/** A job may have its sources without .git, as when the image lacks git. */
function workspaceAround(folder: string): string | undefined {
  const { GITHUB_WORKSPACE, CI_PROJECT_DIR } = process.env;
  return [GITHUB_WORKSPACE, CI_PROJECT_DIR]
    .flatMap((workspace) => (workspace ? [realPath(workspace)] : []))
    .find((workspace) => isWithin(workspace, folder));
}

export class RepositoryPaths {
  readonly #root: string;
  /** A change may have deleted these files, and the code host still knows them. */
  readonly #removed: Set<string>;
  readonly #paths = new Map<string, string | undefined>();

  /** The repository is that of the working folder, or else of the first of the paths to check. */
  constructor([first = "."]: string[], changes?: Changes) {
    this.#removed = new Set(changes?.removed.map(({ file }) => file));
    const [disk, here] = [new Disk(), process.cwd()];
    this.#root =
      repositoryAround(disk, here) ?? repositoryAround(disk, realPath(first)) ?? workspaceAround(here) ?? here;
  }

  /** The path has forward slashes. A file elsewhere has none, and neither has a label such as `<stdin>`. */
  find(file: string): string | undefined {
    return getOrSet(this.#paths, file, () => {
      const isFile = this.#removed.has(file) || existsSync(file);
      const path = isFile && [realPath(file), resolve(file)].find((whole) => isWithin(this.#root, whole));
      return path ? relative(this.#root, path).replaceAll(sep, "/") || "." : undefined;
    });
  }

  nameOf(file: string): string {
    return this.find(file) ?? file;
  }

  /** The fingerprints are the same from whichever folder the command runs. */
  fingerprintsOf(findings: Finding[]): string[] {
    return fingerprintsOf(findings, (file) => this.nameOf(file));
  }
}
