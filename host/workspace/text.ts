import { isUtf8 } from "node:buffer";
import type { Workspace } from "./workspace.ts";

/** As in kubectl, a byte order mark selects UTF-16, and bytes that are not UTF-8 become U+FFFD. */
export function asUtf8(bytes: Buffer): Buffer {
  const mark = bytes.length >= 2 ? bytes.readUInt16BE(0) : 0;
  if (mark !== 0xfffe && mark !== 0xfeff) return isUtf8(bytes) ? bytes : Buffer.from(bytes.toString());
  const units = bytes.subarray(2, bytes.length & ~1);
  return Buffer.from((mark === 0xfeff ? Buffer.from(units).swap16() : units).toString("utf16le"));
}

export function readText(workspace: Workspace, path: string): Buffer {
  return asUtf8(workspace.read(path));
}
