/** Gets a file's bytes as UTF-8. */
import { isUtf8 } from "node:buffer";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { errorCode } from "../errors.ts";
import { untilReady } from "../until-ready.ts";

export const STANDARD_INPUT = "-";
/** What reports call it. */
export const STANDARD_INPUT_NAME = "<stdin>";
export const LARGEST_FILE = 256 * 2 ** 20;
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
      if (Math.max(size, expected) > LARGEST_FILE) throw new Error("it is larger than the limit of 256 MiB a file");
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

/** As in kubectl, a byte order mark selects UTF-16, and bytes that are not UTF-8 become U+FFFD. */
export function asUtf8(bytes: Buffer): Buffer {
  const mark = bytes.length >= 2 ? bytes.readUInt16BE(0) : 0;
  if (mark !== 0xfffe && mark !== 0xfeff) return isUtf8(bytes) ? bytes : Buffer.from(bytes.toString());
  const units = bytes.subarray(2, bytes.length & ~1);
  return Buffer.from((mark === 0xfeff ? units.swap16() : units).toString("utf16le"));
}

export function readInput(path: string): Buffer {
  if (path === STANDARD_INPUT) return asUtf8(readWithinLimit(0));
  const descriptor = openSync(path, "r");
  try {
    return asUtf8(readWithinLimit(descriptor));
  } finally {
    closeSync(descriptor);
  }
}
