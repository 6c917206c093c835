/** Reads a tar archive, gzipped or not, in memory. */

import { posix } from "node:path";
import { gunzipSync } from "node:zlib";
import { loadBundle } from "../installation.ts";
import { errorCode } from "../util/errors.ts";

export const LARGEST_TREE_MIB = 512;
export const MOST_FILES = 100_000;
const LONGEST_PATH = 1024;

export class ArchiveTooLarge extends Error {}

function isGzip(bytes: Buffer): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

function inflated(archive: Buffer): Buffer {
  try {
    return isGzip(archive) ? gunzipSync(archive, { maxOutputLength: LARGEST_TREE_MIB * 2 ** 20 }) : archive;
  } catch (error) {
    if (errorCode(error) !== "ERR_BUFFER_TOO_LARGE") throw error;
    throw new ArchiveTooLarge(`it unpacks to more than ${LARGEST_TREE_MIB} MiB`);
  }
}

/** Gives the regular files by their paths, and leaves links out. Throws if a path would leave the archive's folder. */
export function filesIn(archive: Buffer): Map<string, Buffer> {
  const tar = inflated(archive);
  // The parser would inflate a second layer, and without a limit.
  if (isGzip(tar)) throw new Error("it is not a tar archive");
  const files = new Map<string, Buffer>();
  const parser = new (loadBundle<typeof import("tar/parse")>("tar").Parser)({
    strict: true,
    brotli: false,
    zstd: false,
  });
  parser.on("error", () => {
    throw new Error("it is not a whole tar archive");
  });
  parser.on("entry", (entry: import("tar").ReadEntry) => {
    // Helm on Windows has written backslashes.
    const path = posix.normalize(entry.path.replaceAll("\\", "/"));
    if (/^(\/|\.\.(\/|$)|[a-z]:\/)/i.test(path)) throw new Error("a path in it leaves its folder");
    if (path.length > LONGEST_PATH) throw new ArchiveTooLarge(`a path in it is longer than ${LONGEST_PATH} characters`);
    if (files.size >= MOST_FILES) throw new ArchiveTooLarge(`it holds more than ${MOST_FILES} files`);
    const chunks: Buffer[] = [];
    if (/^(Old|Contiguous)?File$/.test(entry.type)) entry.on("end", () => files.set(path, Buffer.concat(chunks)));
    entry.on("data", (chunk) => chunks.push(chunk));
  });
  parser.end(tar);
  for (const path of files.keys())
    for (let folder = posix.dirname(path); folder !== "."; folder = posix.dirname(folder))
      if (files.has(folder)) throw new Error("a path in it is both a file and a folder");
  return files;
}

/** Gives the files of a packaged chart by their paths below the chart's own folder. */
export function chartFilesIn(archive: Buffer): Map<string, Buffer> {
  return new Map([...filesIn(archive)].map(([path, bytes]) => [path.slice(path.indexOf("/") + 1), bytes]));
}
