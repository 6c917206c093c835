/** Reads a file or a pipe, up to the limit of its size. */

import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { errorCode } from "../util/errors.ts";
import { asUtf8 } from "../workspace/text.ts";
import { LARGEST_FILE, STANDARD_INPUT, TOO_LARGE } from "../workspace/workspace.ts";
import { untilReady } from "./until-ready.ts";

const BLOCK = 2 ** 20;
const SMALL_FILE = 64 * 2 ** 10;

function readSome(descriptor: number, buffer: Buffer, from: number): number {
  try {
    return untilReady(() => readSync(descriptor, buffer, from, buffer.length - from, null));
  } catch (error) {
    if (errorCode(error) === "EOF") return 0;
    throw error;
  }
}

/** Most files are small, so they share blocks, and only a larger one is asked for its size. */
let spare: Buffer = Buffer.alloc(0);

function readWithinLimit(descriptor: number): Buffer {
  if (spare.length < SMALL_FILE) spare = Buffer.allocUnsafeSlow(BLOCK);
  let buffer = spare;
  for (let size = 0; ; ) {
    if (size === buffer.length) {
      const expected = fstatSync(descriptor).size;
      if (Math.max(size, expected) > LARGEST_FILE) throw new Error(TOO_LARGE);
      const larger = Buffer.allocUnsafeSlow(Math.min(expected >= size ? expected + 1 : size * 4, LARGEST_FILE + 1));
      buffer.copy(larger);
      buffer = larger;
    }
    const count = readSome(descriptor, buffer, size);
    size += count;
    if (count > 0) continue;
    if (buffer === spare) spare = spare.subarray(size);
    return buffer.subarray(0, size);
  }
}

export function readBytes(path: string): Buffer {
  if (path === STANDARD_INPUT) return readWithinLimit(0);
  const descriptor = openSync(path, "r");
  try {
    return readWithinLimit(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Gives UTF-8, for a file that is no part of a run's workspace. */
export function readInput(path: string): Buffer {
  return asUtf8(readBytes(path));
}
