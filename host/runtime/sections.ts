/** A custom section holds JSON, or else a byte that names a format and then the JSON in that format. */
import { createRequire } from "node:module";

export const METADATA_SECTION = "io.kubewarden.metadata";

/** Unlike deflate, Brotli gives the same bytes on each version of Node. */
const BROTLI = 1;
const MOST_BYTES = 64 * 2 ** 20;

/** Loading it would add 2 ms to every command. */
function zlib(): typeof import("node:zlib") {
  return createRequire(import.meta.url)("node:zlib");
}

export function compressedSection(json: unknown): Uint8Array {
  return Buffer.concat([Uint8Array.of(BROTLI), zlib().brotliCompressSync(JSON.stringify(json))]);
}

export function parseSection(bytes: Uint8Array): unknown {
  const plain =
    bytes[0] === BROTLI ? zlib().brotliDecompressSync(bytes.subarray(1), { maxOutputLength: MOST_BYTES }) : bytes;
  return JSON.parse(new TextDecoder().decode(plain));
}
