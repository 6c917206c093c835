/** Code hosts know a file by its path from the root of the repository, wherever the command ran. */

import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { Finding } from "../model/results.ts";
import { realPath } from "../system/disk.ts";
import { isWithin } from "../util/paths.ts";
import { fingerprintsOf } from "./fingerprint.ts";

function checkoutAround(path: string): string | undefined {
  if (existsSync(join(path, ".git"))) return path;
  return dirname(path) === path ? undefined : checkoutAround(dirname(path));
}

/** A job may have its sources without .git, as when the image lacks git. */
function workspaceAround(folder: string): string | undefined {
  const { GITHUB_WORKSPACE, CI_PROJECT_DIR } = process.env;
  return [GITHUB_WORKSPACE, CI_PROJECT_DIR]
    .flatMap((workspace) => (workspace ? [realPath(workspace)] : []))
    .find((workspace) => isWithin(workspace, folder));
}

export class Repository {
  readonly #root: string;
  readonly #paths = new Map<string, string | undefined>();

  /** That of the working folder, or else of the first of the paths to check. */
  constructor([first = "."]: string[]) {
    const here = process.cwd();
    this.#root = checkoutAround(here) ?? checkoutAround(realPath(first)) ?? workspaceAround(here) ?? here;
  }

  /** With forward slashes. Undefined for a file elsewhere, and for a label such as `<stdin>`. */
  find(file: string): string | undefined {
    if (!this.#paths.has(file)) {
      const path = existsSync(file) && [realPath(file), resolve(file)].find((whole) => isWithin(this.#root, whole));
      this.#paths.set(file, path ? relative(this.#root, path).replaceAll(sep, "/") || "." : undefined);
    }
    return this.#paths.get(file);
  }

  nameOf(file: string): string {
    return this.find(file) ?? file;
  }

  /** The same from whichever folder the command runs. */
  fingerprintsOf(findings: Finding[]): string[] {
    return fingerprintsOf(findings.map((finding) => ({ ...finding, file: this.nameOf(finding.file) })));
  }
}
