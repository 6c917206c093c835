/** A file that a report replaces whole or not at all, or a pipe or device that it flows into. */
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fsyncSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { causeOf, errorCode, UserError } from "../errors.ts";
import { inChunks } from "./output.ts";

const OPEN_DESCRIPTOR = /^\/(?:dev|proc\/\w+)\/fd\//;
const CAUSES: Record<string, string> = {
  ENOENT: "its folder does not exist",
  ENOTDIR: "its folder does not exist",
  ENOSPC: "the disk is full",
  EROFS: "the file system is read-only",
};

/** Where writing to a path would land, whether or not something is there. */
export function landingOf(path: string): string {
  const real = join(realpathSync.native(dirname(path)), basename(path));
  const isLink = lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? landingOf(resolve(dirname(real), readlinkSync(real))) : real;
}

function pour(descriptor: number, parts: Iterable<string>[]): void {
  for (const part of parts) for (const chunk of inChunks(part)) writeFileSync(descriptor, chunk);
}

function withOpen(path: string, flags: string, use: (descriptor: number) => void): void {
  const descriptor = openSync(path, flags);
  try {
    use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function withDraftOf(target: string, use: (draft: string) => void): void {
  // Not by process id, which containers that share a folder have in common.
  const draft = join(dirname(target), `.wardpack-${Math.random().toString(36).slice(2)}.tmp`);
  withOpen(draft, "wx", () => {});
  try {
    use(draft);
  } finally {
    rmSync(draft, { force: true });
  }
}

export class ReportFile {
  /** Of what is there now. */
  readonly stats: Stats | undefined;
  /** Behind any links. Absent for what cannot be replaced. */
  readonly target: string | undefined;

  /** Throws if it cannot be written. */
  constructor(readonly path: string) {
    try {
      this.stats = statSync(path, { throwIfNoEntry: false });
      if (this.stats?.isDirectory() || /[\\/]$/.test(path)) throw new Error("it is a folder");
      if (this.stats) accessSync(path, constants.W_OK);
      if (this.stats && (!this.stats.isFile() || OPEN_DESCRIPTOR.test(path))) return;
      this.target = landingOf(path);
      withDraftOf(this.target, () => {});
    } catch (error) {
      throw this.failure(error);
    }
  }

  isSameAs(other: unknown): boolean {
    return other instanceof ReportFile && this.target !== undefined && this.target === other.target;
  }

  failure(error: unknown): UserError {
    return new UserError(
      `cannot write the report to ${this.path}: ${CAUSES[errorCode(error) ?? ""] ?? causeOf(error)}`,
    );
  }

  write(...parts: Iterable<string>[]): void {
    const { target } = this;
    try {
      if (target === undefined) withOpen(this.path, "a", (descriptor) => pour(descriptor, parts));
      else withDraftOf(target, (draft) => this.#replace(target, draft, parts));
    } catch (error) {
      if (errorCode(error) === undefined) throw error;
      if (errorCode(error) !== "EPIPE") throw this.failure(error);
    }
  }

  #replace(target: string, draft: string, parts: Iterable<string>[]): void {
    withOpen(draft, "r+", (descriptor) => {
      if (this.stats) fchmodSync(descriptor, this.stats.mode & 0o777);
      pour(descriptor, parts);
      fsyncSync(descriptor);
    });
    renameSync(draft, target);
  }
}
