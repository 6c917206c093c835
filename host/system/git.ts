/** Asks Git about a checkout, such as which files it tracks, since .gitignore has no say over those. */

import type { SpawnSyncReturns } from "node:child_process";
import { dirname, join } from "node:path";
import { LARGEST_FILE } from "../workspace/workspace.ts";
import { childProcess } from "./spawn.ts";

/** A hook sets these for its own repository, which need not be the one that is asked about. */
const WITHOUT_HOOK_VARIABLES = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

export function runGit(
  root: string,
  args: string[],
  env?: NodeJS.ProcessEnv,
  input?: string,
): SpawnSyncReturns<Buffer> {
  // A repository's settings may name a program to run as the file system monitor.
  return childProcess().spawnSync("git", ["-c", "core.fsmonitor=false", ...args], {
    cwd: root,
    env: { ...process.env, ...WITHOUT_HOOK_VARIABLES, ...env },
    input,
    maxBuffer: 4 * LARGEST_FILE,
  });
}

/** Gives what Git prints, or undefined if it is missing or refuses. */
export function askGit(root: string, args: string[], env?: NodeJS.ProcessEnv): string | undefined {
  const { status, stdout } = runGit(root, args, env);
  return status === 0 ? stdout.toString() : undefined;
}

/** Gives the tracked files and the folders above them, if Git answers. */
export function trackedIn(root: string): Set<string> | undefined {
  const stdout = askGit(root, ["ls-files", "-z"]);
  if (stdout === undefined) return undefined;
  const paths = new Set([root]);
  for (const file of stdout.split("\0"))
    for (let path = join(root, file); !paths.has(path); path = dirname(path)) paths.add(path);
  return paths;
}
