/** Says where things lie in a pack. */

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { orUserError, UserError } from "../../util/errors.ts";
import { pathsUpFrom } from "../../util/paths.ts";

export const RULES_FOLDER = "assembly/rules";

/** Rules, categories and policies have names of this form. */
export const NAME: RegExp = /^[a-z][a-z0-9-]*$/;

export interface RulePath {
  file: string;
  category: string;
  name: string;
}

export function casesFileOf({ category, name }: Omit<RulePath, "file">): string {
  return `test/rules/${category}/${name}.yaml`;
}

export function policyFileOf(name: string): string {
  return `policies/${name}/policy.yaml`;
}

/** Only wardpack's own pack, or a copy, holds the SDK. Others use the installed one and may borrow its rules. */
export function holdsSdk(root: string): boolean {
  return existsSync(join(root, "assembly/engine/policy.ts"));
}

/** Finds the pack that the working folder is in. */
export function findPack(): string {
  const root = pathsUpFrom(resolve(".")).find((folder) => existsSync(join(folder, RULES_FOLDER)));
  if (root) return relative(".", root) || ".";
  throw new UserError(`this folder is in no pack, as none has ${RULES_FOLDER}; "wardpack new pack DIR" makes one`);
}

export function requirePackFolder(folder: string): void {
  if (!existsSync(folder)) throw new UserError(`${folder} does not exist, so this folder is not a pack`);
}

/** Returns the names in order, without hidden ones. */
function entriesIn(folder: string): string[] {
  requirePackFolder(folder);
  return readdirSync(folder)
    .filter((name) => !name.startsWith("."))
    .sort();
}

export function foldersIn(folder: string): string[] {
  return entriesIn(folder).filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isDirectory());
}

/** The paths start at the pack. A rule in the wrong place is an error, since it would otherwise never run. */
export function rulePaths(root: string): RulePath[] {
  const below = (folder: string): string[] => {
    const files = entriesIn(join(root, folder)).filter((name) => name.endsWith(".ts"));
    const deeper = foldersIn(join(root, folder)).flatMap((name) => below(`${folder}/${name}`));
    return [...files.map((name) => `${folder}/${name}`), ...deeper];
  };
  const files = below(RULES_FOLDER);
  const misplaced = files.find((file) => file.split("/").length !== 4);
  if (!misplaced)
    return files.map((file) => ({ file, category: basename(dirname(file)), name: basename(file, ".ts") }));
  throw new UserError(
    `${misplaced}: a rule is ${RULES_FOLDER}/CATEGORY/NAME.ts, and shared code goes in assembly/rule-helpers/`,
  );
}

/** The decoder drops a byte order mark. */
export function readPackFile(root: string, file: string): string {
  return orUserError(`cannot read ${file}`, () => new TextDecoder().decode(readFileSync(resolve(root, file))));
}
