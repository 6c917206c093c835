import { relative, sep } from "node:path";

/** Gives a path as the settings in `folder` write it. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/") || ".";
}

/** Gives the pattern, as in .gitignore, that matches this file and no other. */
export function patternFrom(folder: string, file: string): string {
  return `/${pathFrom(folder, file).replace(/[\\*?[\]]| $/g, "\\$&")}`;
}
