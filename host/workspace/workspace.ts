/** The pipeline reaches files only through this interface. */

import { dirname, join } from "node:path";
import { orElse } from "../util/errors.ts";

export const STANDARD_INPUT = "-";
/** Reports call standard input by this name. */
export const STANDARD_INPUT_NAME = "<stdin>";
export const NEVER_ENTERED: string[] = [".git", "node_modules"];
export const LARGEST_FILE = 256 * 2 ** 20;
export const TOO_LARGE = "it is larger than the limit of 256 MiB a file";

export type FileType = "file" | "folder" | "other";

export interface FolderEntry {
  name: string;
  type: FileType | "link";
}

/** Paths are absolute or start at the working folder. */
export interface Workspace {
  /** Gives the bytes of a file or of standard input, the same ones each time, or throws why it cannot. */
  read(path: string): Buffer;
  /** Follows links. It gives undefined where nothing exists, and throws where it cannot tell. */
  stat(path: string): FileType | undefined;
  list(folder: string): FolderEntry[];
  /** Gives the absolute path with its links resolved, as far as that is possible. */
  realPath(path: string): string;
  /** Gives the target of a link as it is written, or undefined for anything else. */
  linkAt(path: string): string | undefined;
  /** Says whether Git may track the file, or anything in the folder. */
  isTracked(path: string): boolean;
  /** Gives what the disk does not hold as it is at these real paths or in reach of them, for programs that need a copy. */
  editsIn(paths: string[]): string[];
}

export const NO_SUCH_FILE = "no such file or folder";

export function missing(): never {
  throw Object.assign(new Error(NO_SUCH_FILE), { code: "ENOENT" });
}

/** A browser has no files. */
export const EMPTY_WORKSPACE: Workspace = {
  read: missing,
  list: missing,
  stat: () => undefined,
  realPath: (path) => path,
  isTracked: () => false,
  linkAt: () => undefined,
  editsIn: () => [],
};

/** Gives undefined also for a path that cannot be examined, since whoever reads it will say what is wrong. */
export function typeOf(workspace: Workspace, path: string): FileType | undefined {
  return orElse(() => workspace.stat(path), undefined);
}

/** Gives these real paths, and those of the folders and links below them, to any depth. */
export function reachedFrom(workspace: Workspace, paths: string[]): Set<string> {
  const reached = new Set(paths);
  for (const path of reached)
    for (const { name, type } of typeOf(workspace, path) === "folder" ? orElse(() => workspace.list(path), []) : [])
      if (type !== "file" && !NEVER_ENTERED.includes(name)) reached.add(workspace.realPath(join(path, name)));
  return reached;
}

export function isRepositoryRoot(workspace: Workspace, folder: string): boolean {
  return typeOf(workspace, join(folder, ".git")) !== undefined;
}

/** Gives the nearest Git checkout at or above an absolute path. */
export function repositoryAround(workspace: Workspace, path: string): string | undefined {
  if (isRepositoryRoot(workspace, path)) return path;
  return dirname(path) === path ? undefined : repositoryAround(workspace, dirname(path));
}
