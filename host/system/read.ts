/** Reads a file or a pipe, up to the limit of its size. */

import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { errorCode } from "../util/errors.ts";
import { asUtf8 } from "../workspace/text.ts";
import { LARGEST_FILE, STANDARD_INPUT, TOO_LARGE } from "../workspace/workspace.ts";
import { untilReady } from "./until-ready.ts";

const BLOCK = 2 ** 20;
const SMALL_FILE = 2 ** 16;

function readSome(descriptor: number, buffer: Buffer, from: number): number {
  try {
    return untilReady(() => readSync(descriptor, buffer, from, buffer.length - from, null));
  } catch (error) {
    if (errorCode(error) === "EOF") return 0;
    throw error;
  }
}

/** Small files share blocks and are not asked for their size, which saves a twentieth of a check of many files. */
let spare: Buffer = Buffer.alloc(0);

function readWithinLimit(descriptor: number): Buffer {
  if (spare.length < SMALL_FILE) spare = Buffer.allocUnsafeSlow(BLOCK);
  let buffer = spare;
  for (let size = 0; ; ) {
    if (size === buffer.length) {
      const expected = fstatSync(descriptor).size;
      if (Math.max(size, expected) > LARGEST_FILE) throw new Error(TOO_LARGE);
      buffer = Buffer.concat([buffer], Math.min(expected >= size ? expected + 1 : size * 4, LARGEST_FILE + 1));
    }
    const count = readSome(descriptor, buffer, size);
    size += count;
    if (count > 0) continue;
    if (buffer === spare) spare = spare.subarray(size);
    return buffer.subarray(0, size);
  }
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
