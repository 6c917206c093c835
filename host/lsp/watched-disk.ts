/**
 * Remembers what it has told of the disk, and watches for that to change. The server does this itself, since Neovim on
 * Linux tells it of no changes, and Helix only of its own.
 */

import { type FSWatcher, watch } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { entriesOnDisk, linkOnDisk, realPath, TrackedFiles, typeOnDisk } from "../system/disk.ts";
import { readBytes } from "../system/read.ts";
import { causeOf, errorCode, orElse } from "../util/errors.ts";
import { getOrSet } from "../util/once.ts";
import { isWithin, pathsUpFrom } from "../util/paths.ts";
import { type FileType, type FolderEntry, reachedFrom, typeOf, type Workspace } from "../workspace/workspace.ts";

/** An editor's temporary files come and go within this time. */
const SETTLING_MS = 40;

export interface DiskChanges {
  /** What lies at these real paths may differ now. */
  paths: string[];
  /** Something has come or gone, so no more than the contents of files is the same. */
  isReshaped: boolean;
}

export interface DiskListener {
  changed(changes: DiskChanges): void;
  cannotWatch(cause: string): void;
}

class Answers {
  readonly tracked = new TrackedFiles();
  /** The key is the real path. A file that could not be read has no bytes. */
  readonly bytes = new Map<string, Buffer | undefined>();
  readonly types = new Map<string, FileType | undefined>();
  readonly entries = new Map<string, FolderEntry[]>();
  readonly realPaths = new Map<string, string>();
  readonly links = new Map<string, string | undefined>();
}

export class WatchedDisk implements Workspace {
  #answers = new Answers();
  /** A folder that cannot be watched has no watcher. */
  readonly #watchers = new Map<string, FSWatcher | undefined>();
  /** Others read these files and folders, so any sign of a change in them counts as one. */
  readonly #followed = new Set<string>();
  readonly #touched = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly listener: DiskListener) {}

  read(path: string): Buffer {
    const { bytes } = this.#answers;
    const real = this.realPath(path);
    let known = bytes.get(real);
    if (known) return known;
    this.#watchAround(real);
    bytes.set(real, undefined);
    // Reading a pipe would stop the server.
    if (this.stat(real) === "other") throw new Error("it is not a regular file");
    // A copy keeps a small file from holding on to the block that it was read into.
    known = Buffer.from(readBytes(real));
    bytes.set(real, known);
    return known;
  }

  stat(path: string): FileType | undefined {
    return this.#answer(this.#answers.types, path, typeOnDisk);
  }

  list(folder: string): FolderEntry[] {
    const entries = this.#answer(this.#answers.entries, folder, (whole) => {
      this.#watch(whole);
      return entriesOnDisk(whole);
    });
    return [...entries];
  }

  realPath(path: string): string {
    return this.#answer(this.#answers.realPaths, path, realPath);
  }

  linkAt(path: string): string | undefined {
    return this.#answer(this.#answers.links, path, linkOnDisk);
  }

  isTracked(path: string): boolean {
    return this.#answers.tracked.has(this, path);
  }

  editsIn(): string[] {
    return [];
  }

  /** Watches files, and folders to any depth, that are read in some other way. */
  follow(paths: string[]): void {
    const real = paths.map((path) => this.realPath(path));
    for (const path of reachedFrom(this, real)) this.#followed.add(path);
  }

  /** Has the path looked at shortly. */
  touch(path: string): void {
    this.#touched.add(path);
    this.#timer ??= setTimeout(() => this.look(), SETTLING_MS);
  }

  /** Tells the listener what has changed among the touched paths. The answers stay as they are until `forget`. */
  look(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const changes: DiskChanges = { paths: [], isReshaped: false };
    for (const path of this.#touched) {
      const isReshaped = this.#isReshapedAt(path);
      changes.isReshaped ||= isReshaped;
      if (isReshaped || this.#hasOtherBytes(path)) changes.paths.push(this.#answers.realPaths.get(path) ?? path);
    }
    this.#touched.clear();
    if (changes.paths.length > 0) this.listener.changed(changes);
  }

  forget({ paths, isReshaped }: DiskChanges): void {
    if (isReshaped) this.#answers = new Answers();
    else for (const path of paths) this.#answers.bytes.delete(path);
  }

  close(): void {
    clearTimeout(this.#timer);
    for (const watcher of this.#watchers.values()) watcher?.close();
  }

  #answer<T>(known: Map<string, T>, path: string, ask: (whole: string) => T): T {
    // The keys are absolute and normal, so most paths need no resolving.
    if (known.has(path)) return known.get(path) as T;
    const whole = resolve(path);
    return getOrSet(known, whole, () => {
      this.#watchAround(whole);
      return ask(whole);
    });
  }

  #watchAround(path: string): void {
    if (dirname(path) !== path) this.#watch(dirname(path));
  }

  #watch(folder: string): void {
    // This also has the folder above watched, which tells when this one comes or goes.
    if (this.#watchers.has(folder) || typeOf(this, folder) !== "folder") return;
    try {
      const watcher = watch(folder, { persistent: false }, (event, name) => {
        const path = join(folder, name ?? "");
        if (event === "rename" || !name) this.#unwatch(path);
        this.touch(path);
      });
      this.#watchers.set(folder, watcher);
      watcher.on("error", () => {
        this.#unwatch(folder);
        this.touch(folder);
      });
    } catch (error) {
      this.#watchers.set(folder, undefined);
      if (!["ENOENT", "EACCES", "EPERM"].includes(errorCode(error) ?? "")) this.listener.cannotWatch(causeOf(error));
    }
  }

  /** A watcher stays with the folder that it started on, even if another takes that one's place. */
  #unwatch(top: string): void {
    if (!this.#watchers.has(top)) return;
    for (const [folder, watcher] of this.#watchers) {
      if (!isWithin(top, folder)) continue;
      watcher?.close();
      this.#watchers.delete(folder);
    }
    // The next look then finds that something has come or gone.
    this.#answers.types.set(top, "other");
  }

  #isReshapedAt(path: string): boolean {
    const { types, links, realPaths, entries } = this.#answers;
    const differs = <T>(known: Map<string, T>, at: string, ask: () => T): boolean =>
      known.has(at) && orElse(() => !isDeepStrictEqual(known.get(at), ask()), true);
    return (
      differs(types, path, () => typeOnDisk(path)) ||
      differs(links, path, () => linkOnDisk(path)) ||
      differs(realPaths, path, () => realPath(path)) ||
      differs(entries, dirname(path), () => entriesOnDisk(dirname(path)))
    );
  }

  #hasOtherBytes(path: string): boolean {
    const { bytes } = this.#answers;
    if (pathsUpFrom(path).some((above) => this.#followed.has(above))) return true;
    const isSame = (): boolean => typeOnDisk(path) === "file" && bytes.get(path)?.equals(readBytes(path)) === true;
    return bytes.has(path) && !orElse(isSame, false);
  }
}
