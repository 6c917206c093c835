import { basename, dirname } from "node:path";
import { isWithin } from "../util/paths.ts";
import { type FileType, type FolderEntry, STANDARD_INPUT, type Workspace } from "./workspace.ts";

/** Gives some files other contents, or adds them, in memory only. Their folders must exist. */
export class Overlay implements Workspace {
  readonly #files: Map<string, Buffer>;

  constructor(
    private readonly base: Workspace,
    files: Iterable<readonly [path: string, bytes: Buffer]>,
  ) {
    this.#files = new Map(Array.from(files, ([path, bytes]) => [this.#keyOf(path), bytes]));
  }

  read(path: string): Buffer {
    return this.#files.get(this.#keyOf(path)) ?? this.base.read(path);
  }

  stat(path: string): FileType | undefined {
    return this.base.stat(path) ?? (this.#files.has(this.#keyOf(path)) ? "file" : undefined);
  }

  list(folder: string): FolderEntry[] {
    const entries = this.base.list(folder);
    const [realFolder, known] = [this.realPath(folder), new Set(entries.map(({ name }) => name))];
    const added = [...this.#files.keys()].filter((path) => dirname(path) === realFolder && !known.has(basename(path)));
    return [...entries, ...added.map((path): FolderEntry => ({ name: basename(path), type: "file" }))];
  }

  realPath(path: string): string {
    return this.base.realPath(path);
  }

  isTracked(path: string): boolean {
    return this.base.isTracked(path);
  }

  editsIn(paths: string[]): Map<string, Buffer> {
    const own = [...this.#files].filter(([file]) => paths.some((path) => isWithin(path, file)));
    return new Map([...this.base.editsIn(paths), ...own]);
  }

  #keyOf(path: string): string {
    return path === STANDARD_INPUT ? path : this.base.realPath(path);
  }
}
