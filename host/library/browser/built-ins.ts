/** The little of Node that a run on text in memory uses. The bundle has this in place of every built-in module. */
export { Buffer } from "buffer/index.js";

export const sep = "/";

export function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
