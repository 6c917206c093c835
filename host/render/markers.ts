/** Finds the files that call for a renderer, without loading what renders them. */

import { basename, dirname, join, resolve } from "node:path";
import { orElse } from "../util/errors.ts";
import { getOrSet } from "../util/once.ts";
import type { FoundFile } from "../workspace/find.ts";
import { readText } from "../workspace/text.ts";
import { isRepositoryRoot, STANDARD_INPUT, typeOf, type Workspace } from "../workspace/workspace.ts";

export const KUSTOMIZATION_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/** Where the file system ignores case, a manifest called chart.yaml must not make a chart. */
function existsAsSpelt(workspace: Workspace, file: string): boolean {
  const isListed = (): boolean => workspace.list(dirname(file)).some(({ name }) => name === basename(file));
  // A folder may let its files be read and yet not be listed.
  return typeOf(workspace, file) !== undefined && orElse(isListed, true);
}

const foldersAround = new WeakMap<FoundFile[], string[]>();

function foldersOf(workspace: Workspace, files: FoundFile[]): string[] {
  const paths = files.flatMap(({ path }) => (path === STANDARD_INPUT ? [] : [path]));
  const folders = new Set([...new Set(paths.map(dirname))].map((folder) => resolve(folder)));
  // A set's iterator also visits what is added on the way.
  for (const folder of folders) if (!isRepositoryRoot(workspace, folder)) folders.add(dirname(folder));
  return [...folders];
}

/** Gives the absolute paths of those beside the files, and of those above them in their repository. */
export function findMarkers(workspace: Workspace, files: FoundFile[], names: string[]): string[] {
  return getOrSet(foldersAround, files, () => foldersOf(workspace, files))
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .filter((file) => existsAsSpelt(workspace, file));
}

const DEPLOYER_GROUPS = ["fluxcd.", "argoproj.io/v1alpha1"];

/** Says whether a text may hold an object that deploys others. */
export function mentionsDeployers(text: Buffer): boolean {
  return DEPLOYER_GROUPS.some((group) => text.includes(group));
}

/** Whoever checks a file that cannot be read will say so. */
export function holdsDeployers(workspace: Workspace, path: string): boolean {
  return orElse(() => mentionsDeployers(readText(workspace, path)), false);
}
