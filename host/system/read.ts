/** Reads a file or a pipe, up to the limit of its size. */

import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { errorCode } from "../util/errors.ts";
import { asUtf8 } from "../workspace/text.ts";
import { LARGEST_FILE, STANDARD_INPUT, TOO_LARGE } from "../workspace/workspace.ts";
import { untilReady } from "./until-ready.ts";

const PIPE_BLOCK = 2 ** 16;

function readSome(descriptor: number, buffer: Buffer, from: number): number {
  try {
    return untilReady(() => readSync(descriptor, buffer, from, buffer.length - from, null));
  } catch (error) {
    if (errorCode(error) === "EOF") return 0;
    throw error;
  }
}

/** A pipe has no size and a file may grow, so only a read that gives nothing marks the end. */
function readWithinLimit(descriptor: number): Buffer {
  const expected = fstatSync(descriptor).size;
  if (expected > LARGEST_FILE) throw new Error(TOO_LARGE);
  let buffer = Buffer.allocUnsafe(expected > 0 ? expected + 1 : PIPE_BLOCK);
  for (let size = 0; size <= LARGEST_FILE; ) {
    if (size === buffer.length) buffer = Buffer.concat([buffer], Math.min(size * 4, LARGEST_FILE + 1));
    const count = readSome(descriptor, buffer, size);
    if (count === 0) return buffer.subarray(0, size);
    size += count;
  }
  throw new Error(TOO_LARGE);
}

export function withOpenFile<T>(path: string, flags: string, use: (descriptor: number) => T): T {
  const descriptor = openSync(path, flags);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function readBytes(path: string): Buffer {
  return path === STANDARD_INPUT ? readWithinLimit(0) : withOpenFile(path, "r", readWithinLimit);
}

/** Gives at most `length` bytes from the start of a file, as one character a byte. */
export function readHead(path: string, length: number): string {
  const head = Buffer.allocUnsafe(length);
  return withOpenFile(path, "r", (descriptor) => head.toString("latin1", 0, readSync(descriptor, head)));
}

/** Gives UTF-8, for a file that is no part of a run's workspace. */
export function readTextFile(path: string): Buffer {
  return asUtf8(readBytes(path));
}
