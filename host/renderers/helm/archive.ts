/** Reads a packaged chart in memory. */

import { gunzipSync } from "node:zlib";
import { LARGEST_FILE } from "../../workspace/workspace.ts";

const BLOCK = 512;

function textAt(bytes: Buffer, start: number, length: number): string {
  return bytes.toString("utf8", start, start + length).replace(/\0.*/s, "");
}

/** Gives the files by their paths below the chart's own folder, or throws if the archive is no gzipped tar. */
export function unpack(archive: Buffer): Map<string, Buffer> {
  const tar = gunzipSync(archive, { maxOutputLength: LARGEST_FILE });
  const files = new Map<string, Buffer>();
  let longName: string | undefined;
  for (let at = 0; at + BLOCK <= tar.length && tar[at] !== 0; ) {
    const size = Number.parseInt(textAt(tar, at + 124, 12), 8);
    if (!(size >= 0)) throw new Error("it is not a tar archive");
    const type = textAt(tar, at + 156, 1);
    const body = tar.subarray(at + BLOCK, at + BLOCK + size);
    const name = longName ?? [textAt(tar, at + 345, 155), textAt(tar, at, 100)].filter(Boolean).join("/");
    // A name of over 100 bytes comes in an entry of its own, in GNU's form or in POSIX's.
    longName =
      type === "L" ? textAt(body, 0, size) : type === "x" ? /^\d+ path=(.*)$/m.exec(body.toString())?.[1] : undefined;
    if (type === "0" || type === "") files.set(name.slice(name.indexOf("/") + 1), body);
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
  return files;
}
