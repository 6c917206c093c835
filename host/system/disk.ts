import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { FileType, FolderEntry, Workspace } from "../workspace/workspace.ts";
import { TrackedFiles } from "./git.ts";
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

/** The files on disk. Each is read once, since a pipe cannot be read again and a run should see one version. */
export class Disk implements Workspace {
  readonly #files = new Map<string, Buffer>();
  readonly #tracked = new TrackedFiles(this);
  readonly realPath = realPath;

  read(path: string): Buffer {
    const bytes = this.#files.get(path) ?? readBytes(path);
    this.#files.set(path, bytes);
    return bytes;
  }

  stat(path: string): FileType | undefined {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && fileTypeOf(stats);
  }

  list(folder: string): FolderEntry[] {
    return readdirSync(folder, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      type: entry.isSymbolicLink() ? "link" : fileTypeOf(entry),
    }));
  }

  isTracked(path: string): boolean {
    return this.#tracked.has(path);
  }

  editsIn(): Map<string, Buffer> {
    return new Map();
  }
}
