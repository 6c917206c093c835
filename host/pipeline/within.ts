/** Chooses the files for a run that reads a whole folder and reports on only some of it, as a commit hook does. */

import { basename, dirname, resolve } from "node:path";
import type { ConfigFinder } from "../config/finder.ts";
import { UserError } from "../util/errors.ts";
import { isWithin } from "../util/paths.ts";
import { type FoundFile, MANIFEST_NAME } from "../workspace/find.ts";
import { isIgnored } from "../workspace/ignore-list.ts";
import { STANDARD_INPUT, typeOf, type Workspace } from "../workspace/workspace.ts";

export function requireFolder(workspace: Workspace, folder: string, paths: string[]): void {
  if (paths.includes(STANDARD_INPUT)) throw new UserError("--within takes files, not standard input");
  if (typeOf(workspace, folder) !== "folder") throw new UserError(`--within takes a folder, and "${folder}" is none`);
}

/** Gives the files that a walk of `folder` met, as context, and then those of `named` that a check of it would read. */
export async function filesWithin(
  folder: string,
  named: FoundFile[],
  walked: FoundFile[],
  configs: ConfigFinder,
): Promise<FoundFile[]> {
  const unasked = new Map(walked.map((file) => [file.realPath, { ...file, isContext: true }]));
  const asked: FoundFile[] = [];
  for (const file of named) {
    const { path, realPath } = file;
    // A walk meets no chart's helper or generator's input, yet a rendering reads them.
    const maySupport = !MANIFEST_NAME.test(basename(path)) && isWithin(folder, realPath);
    const isExcluded = async (): Promise<boolean> =>
      isIgnored((await configs.inFolder(dirname(path))).exclude, resolve(path), false);
    if (unasked.delete(realPath) || (maySupport && !(await isExcluded()))) asked.push({ ...file, isNamed: true });
  }
  // Of two objects that clash the later one is reported, so the context comes first.
  return asked.length > 0 ? [...unasked.values(), ...asked] : [];
}
