/** Lets a pack's build folder, or the pack itself, stand for its modules. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "../util/errors.ts";
import { packModuleNames } from "./module.ts";

export const INTEGRITY_FILE = "integrity.json";

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** `path` is a build folder, a module in one, or the pack above it. */
export function buildFolderAt(path: string): string {
  if (path.endsWith(".wasm") && existsSync(path) && !isFolder(path)) return dirname(path);
  const isPack = !existsSync(join(path, INTEGRITY_FILE)) && existsSync(join(path, "build", INTEGRITY_FILE));
  return isPack ? join(path, "build") : path;
}

/** Gives the paths of a folder's modules. A file, or the name of a built-in module, stands for itself. */
export function modulesAt(typed: string): string[] {
  if (!isFolder(typed) || packModuleNames().includes(typed)) return [typed];
  const folder = buildFolderAt(typed);
  const files = readdirSync(folder).filter((file) => file.endsWith(".wasm") && !file.startsWith("."));
  if (files.length === 0) throw new UserError(`${typed} holds no module; "wardpack build" writes a pack's to build/`);
  return files.sort().map((file) => join(folder, file));
}
