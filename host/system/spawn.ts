import { createRequire } from "node:module";

/** Most runs start no program, and loading Node's module for that takes milliseconds. */
export function childProcess(): typeof import("node:child_process") {
  return createRequire(import.meta.url)("node:child_process");
}
