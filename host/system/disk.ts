import {
  type Dirent,
  fstatSync,
  lstatSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { orElse } from "../util/errors.ts";
import { getOrSet } from "../util/once.ts";
import { isString } from "../util/values.ts";
import type { FileType, FolderEntry, Workspace } from "../workspace/workspace.ts";
import { repositoryAround } from "../workspace/workspace.ts";
import { trackedIn } from "./git.ts";
import { readBytes } from "./read.ts";

function fileTypeOf(entry: Stats | Dirent): FileType {
  return entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other";
}

/** Resolves the links of as much of the path as exists. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const whole = resolve(path);
    return dirname(whole) === whole ? whole : join(realPath(dirname(whole)), basename(whole));
  }
}

/** Says whether two paths or descriptors lead to one regular file. Whoever opens them reports any failure. */
export function isSameFile(a: string | number, b: string | number): boolean {
  const [first, second] = [a, b].map((file) =>
    orElse(() => (isString(file) ? statSync(file) : fstatSync(file)), undefined),
  );
  return first?.isFile() === true && first.ino === second?.ino && first.dev === second.dev;
}

export function typeOnDisk(path: string): FileType | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && fileTypeOf(stats);
}

export function entriesOnDisk(folder: string): FolderEntry[] {
  return readdirSync(folder, { withFileTypes: true }).map((entry) => ({
    name: entry.name,
    type: entry.isSymbolicLink() ? "link" : fileTypeOf(entry),
  }));
}

export function linkOnDisk(path: string): string | undefined {
  return orElse(() => (lstatSync(path).isSymbolicLink() ? readlinkSync(path) : undefined), undefined);
}

/** Asks Git once for each repository. */
export class TrackedFiles {
  readonly #byRepository = new Map<string, Set<string> | undefined>();

  /** Where Git cannot answer, any file of a repository may be tracked, so that none goes unread. */
  has(workspace: Workspace, path: string): boolean {
    const folder = workspace.realPath(dirname(path));
    const root = repositoryAround(workspace, folder);
    if (root === undefined) return false;
    return getOrSet(this.#byRepository, root, () => trackedIn(root))?.has(join(folder, basename(path))) ?? true;
  }
}

/** Each file is read once, since a pipe cannot be read again and a run should see one version. */
export class Disk implements Workspace {
  readonly #files = new Map<string, Buffer>();
  readonly #tracked = new TrackedFiles();
  readonly #realPaths = new Map<string, string>();

  realPath(path: string): string {
    return getOrSet(this.#realPaths, path, () => realPath(path));
  }

  read(path: string): Buffer {
    return getOrSet(this.#files, path, () => readBytes(path));
  }

  stat(path: string): FileType | undefined {
    return typeOnDisk(path);
  }

  list(folder: string): FolderEntry[] {
    return entriesOnDisk(folder);
  }

  isTracked(path: string): boolean {
    return this.#tracked.has(this, path);
  }

  linkAt(path: string): string | undefined {
    return linkOnDisk(path);
  }

  editsIn(): string[] {
    return [];
  }
}
