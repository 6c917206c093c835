/**
 * Says how to run this very wardpack from a pack. It never offers `npx wardpack` or a dependency by that name: the
 * package is on no registry, so either could fetch a stranger's.
 */

import { existsSync, realpathSync } from "node:fs";
import { delimiter, join, relative, resolve } from "node:path";
import { packageRoot } from "../../installation.ts";
import { pathsUpFrom } from "../../util/paths.ts";

const COMMAND = "wardpack";
const SCRIPT = join(packageRoot, "dist/wardpack.cjs");

export interface Invocation {
  /** The user types this in a shell, in the pack's folder. */
  typed: string;
  /** The pack's npm scripts use this. They also find what a project around the pack has installed. */
  scripted: string;
  /** This is true if the scripts name a path outside the pack, which another machine will not have. */
  isLocal: boolean;
}

/** Quotes a word for a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Windows has a batch file beside the package in place of a link. */
function firstRunsThis(folders: string[]): boolean {
  const folder = folders.find((candidate) => existsSync(join(candidate, COMMAND)));
  if (folder === undefined) return false;
  const targets = [COMMAND, "../wardpack/dist/wardpack.cjs", "node_modules/wardpack/dist/wardpack.cjs"];
  return targets.some((target) => existsSync(join(folder, target)) && realpathSync(join(folder, target)) === SCRIPT);
}

/** `root` must exist. */
export function invocationIn(root: string): Invocation {
  const folder = realpathSync(resolve(root));
  // npx and npm run put such folders on PATH for one command only.
  const path = (process.env.PATH ?? "").split(delimiter).filter((entry) => !/node_modules[\\/]\.bin/.test(entry));
  const binFolders = pathsUpFrom(folder).map((above) => join(above, "node_modules/.bin"));
  const isInProject = firstRunsThis(binFolders);
  const byPath = `node ${shellWord((isInProject ? relative(folder, SCRIPT) : SCRIPT).replaceAll("\\", "/"))}`;
  const isLocal = !firstRunsThis([...binFolders, ...path]);
  return { typed: firstRunsThis(path) ? COMMAND : byPath, scripted: isLocal ? byPath : COMMAND, isLocal };
}
