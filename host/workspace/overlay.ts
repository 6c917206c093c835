import { basename, dirname, join, resolve } from "node:path";
import { groupedBy } from "../util/lists.ts";
import { getOrSet } from "../util/once.ts";
import { pathsUpFrom } from "../util/paths.ts";
import {
  type FileType,
  type FolderEntry,
  missing,
  reachedFrom,
  STANDARD_INPUT,
  typeOf,
  type Workspace,
} from "./workspace.ts";

const MOST_LINKS = 40;

/** A path gets these bytes, becomes a link, or with null is taken away with all that is below it. */
export type Edit = Buffer | { link: string } | null;

function typeOfEdit(edit: Edit): FolderEntry["type"] | undefined {
  return edit === null ? undefined : "link" in edit ? "link" : "file";
}

/** Changes, adds and removes files, in memory only. */
export class Overlay implements Workspace {
  /** The keys are real paths, but for their last names. */
  readonly #edits = new Map<string, Edit>();
  /** These are the folders above the files that it adds, each with the names that lead to those. */
  readonly #folders = new Map<string, Set<string>>();
  readonly #editsByFolder: Map<string, string[]>;
  readonly #realPaths = new Map<string, string>();

  constructor(
    private readonly base: Workspace,
    edits: Iterable<readonly [realPath: string, edit: Edit]>,
  ) {
    for (const [path, edit] of edits) {
      this.#edits.set(path, edit);
      for (let at = path; edit !== null && dirname(at) !== at; at = dirname(at))
        getOrSet(this.#folders, dirname(at), () => new Set()).add(basename(at));
    }
    this.#editsByFolder = groupedBy(this.#edits.keys(), (path) => dirname(path));
  }

  /** Gives other contents to the files that the paths lead to. */
  static withFiles(base: Workspace, files: Iterable<readonly [path: string, bytes: Buffer]>): Overlay {
    const keyOf = (path: string): string => (path === STANDARD_INPUT ? path : base.realPath(path));
    return new Overlay(
      base,
      Array.from(files, ([path, bytes]) => [keyOf(path), bytes]),
    );
  }

  read(path: string): Buffer {
    const edit = this.#editAt(path === STANDARD_INPUT ? path : this.realPath(path));
    if (edit === undefined) return this.base.read(this.#inBase(path));
    return Buffer.isBuffer(edit) ? edit : missing();
  }

  stat(path: string): FileType | undefined {
    const real = this.realPath(path);
    if (this.#folders.has(real)) return "folder";
    const edit = this.#editAt(real);
    if (edit === undefined) return this.base.stat(this.#inBase(path));
    return Buffer.isBuffer(edit) ? "file" : undefined;
  }

  list(folder: string): FolderEntry[] {
    const real = this.realPath(folder);
    const added = this.#folders.get(real);
    const isInBase = this.#editAt(real) === undefined && (!added || typeOf(this.base, real) === "folder");
    if (!isInBase && !added) missing();
    const types = new Map(isInBase ? this.base.list(real).map(({ name, type }) => [name, type]) : []);
    return [...new Set([...types.keys(), ...(added ?? [])])].flatMap((name) => {
      const path = join(real, name);
      const edit = this.#edits.get(path);
      const type = this.#folders.has(path) ? "folder" : edit === undefined ? types.get(name) : typeOfEdit(edit);
      return type ? [{ name, type }] : [];
    });
  }

  realPath(path: string): string {
    return this.#resolved(resolve(path), MOST_LINKS);
  }

  linkAt(path: string): string | undefined {
    const edit = this.#editAt(path);
    return edit === undefined ? this.base.linkAt(path) : edit && "link" in edit ? edit.link : undefined;
  }

  isTracked(path: string): boolean {
    const real = this.realPath(path);
    return this.#folders.has(real) || Buffer.isBuffer(this.#edits.get(real)) || this.base.isTracked(path);
  }

  editsIn(paths: string[]): string[] {
    const edited = [...reachedFrom(this, paths)].flatMap((path) => [
      ...pathsUpFrom(path).filter((above) => this.#edits.has(above)),
      ...(this.#editsByFolder.get(path) ?? []),
    ]);
    return [...new Set([...this.base.editsIn(paths), ...edited])];
  }

  /** Whatever the base has below an edited path is gone. */
  #editAt(real: string): Edit | undefined {
    if (this.#edits.has(real)) return this.#edits.get(real);
    return pathsUpFrom(real).some((above) => this.#edits.has(above)) ? null : undefined;
  }

  /** The base reads a pipe only once, and knows it by the path that it was given. */
  #inBase(path: string): string {
    const real = this.realPath(path);
    return path === STANDARD_INPUT || real === this.base.realPath(path) ? path : real;
  }

  #resolved(path: string, linksLeft: number): string {
    if (dirname(path) === path) return path;
    return getOrSet(this.#realPaths, path, () => {
      const named = join(this.#resolved(dirname(path), linksLeft), basename(path));
      const target = this.linkAt(named);
      return target === undefined || linksLeft === 0
        ? named
        : this.#resolved(resolve(dirname(named), target), linksLeft - 1);
    });
  }
}
