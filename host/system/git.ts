/** Asks Git which files it tracks, since .gitignore has no say over those. */

import { dirname, join } from "node:path";
import { LARGEST_FILE } from "../workspace/workspace.ts";
import { childProcess } from "./spawn.ts";

/** A hook sets these for its own repository, which need not be the one that is asked about. */
const WITHOUT_HOOK_VARIABLES = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

/** Gives what Git prints, or undefined if it is missing or refuses. */
export function askGit(root: string, args: string[]): string | undefined {
  // A repository's settings may name a program to run as the file system monitor.
  const { status, stdout } = childProcess().spawnSync("git", ["-c", "core.fsmonitor=false", ...args], {
    cwd: root,
    env: { ...process.env, ...WITHOUT_HOOK_VARIABLES },
    encoding: "utf8",
    maxBuffer: LARGEST_FILE,
  });
  return status === 0 ? stdout : undefined;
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
