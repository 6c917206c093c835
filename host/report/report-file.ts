/** A report replaces a file whole or not at all, and flows into a pipe or a device. */

import { accessSync, constants, type Stats, statSync, writeFileSync } from "node:fs";
import { causeOfWriting, requireWritableFolderOf, writeAtomically, writeTargetOf } from "../system/atomic-write.ts";
import { withOpenFile } from "../system/read.ts";
import { errorCode, UserError } from "../util/errors.ts";
import { inChunks } from "./output.ts";

const OPEN_DESCRIPTOR = /^\/(?:dev|proc\/\w+)\/fd\//;

function* chunksOf(parts: Iterable<string>[]): Generator<string> {
  for (const part of parts) yield* inChunks(part);
}

export class ReportFile {
  /** These describe what is at the path now. */
  readonly stats: Stats | undefined;
  /** This is the path behind any links. What cannot be replaced has none. */
  readonly target: string | undefined;

  /** Throws if it cannot be written. */
  constructor(readonly path: string) {
    try {
      this.stats = statSync(path, { throwIfNoEntry: false });
      if (this.stats?.isDirectory() || /[\\/]$/.test(path)) throw new Error("it is a folder");
      if (this.stats) accessSync(path, constants.W_OK);
      if (this.stats && (!this.stats.isFile() || OPEN_DESCRIPTOR.test(path))) return;
      this.target = writeTargetOf(path);
      requireWritableFolderOf(this.target);
    } catch (error) {
      throw this.failure(error);
    }
  }

  isSameAs(other: unknown): boolean {
    return other instanceof ReportFile && this.target !== undefined && this.target === other.target;
  }

  failure(error: unknown): UserError {
    return new UserError(`cannot write the report to ${this.path}: ${causeOfWriting(error)}`);
  }

  write(...parts: Iterable<string>[]): void {
    const { target } = this;
    const append = (descriptor: number): void => {
      for (const chunk of chunksOf(parts)) writeFileSync(descriptor, chunk);
    };
    try {
      if (target === undefined) withOpenFile(this.path, "a", append);
      else writeAtomically(target, chunksOf(parts));
    } catch (error) {
      if (errorCode(error) === undefined) throw error;
      if (errorCode(error) !== "EPIPE") throw this.failure(error);
    }
  }
}
