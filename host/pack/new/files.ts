/** Writes new files, and never over one that exists. */

import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { causeOf, errorCode, orUserError, UserError } from "../../util/errors.ts";

/** This maps a path in the pack to its text. */
export type Files = Record<string, string>;

/** A dangling link counts too. */
export function isTaken(path: string): boolean {
  const describe = (error: unknown): string =>
    errorCode(error) === "ENOTDIR" ? "a file is in the way" : causeOf(error);
  return orUserError(`cannot write ${path}`, () => lstatSync(path, { throwIfNoEntry: false }), describe) !== undefined;
}

export function requireFree(root: string, paths: string[]): void {
  const taken = paths.map((path) => join(root, path)).find(isTaken);
  if (taken) throw new UserError(`${taken} exists already, so nothing was written`);
}

export function createFiles(root: string, files: Files): void {
  requireFree(root, Object.keys(files));
  for (const [path, text] of Object.entries(files)) {
    const file = join(root, path);
    orUserError(`cannot write ${file}`, () => {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text, { flag: "wx" });
    });
  }
}
