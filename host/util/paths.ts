import { dirname, sep } from "node:path";

/** Both paths are absolute. A folder is within itself. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Lists an absolute path and the folders above it, the nearest first. */
export function pathsUpFrom(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...pathsUpFrom(dirname(path))];
}
