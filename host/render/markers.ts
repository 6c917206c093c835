/** Finds the files that make a folder a chart or a kustomization, without loading what renders them. */

import { basename, dirname, join, resolve } from "node:path";
import type { FoundFile } from "../workspace/find.ts";
import { isRepositoryRoot, STANDARD_INPUT, typeOf, type Workspace } from "../workspace/workspace.ts";

export const KUSTOMIZATION_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/** Where the file system ignores case, a manifest called chart.yaml must not make a chart. */
function existsAsSpelt(workspace: Workspace, file: string): boolean {
  if (!typeOf(workspace, file)) return false;
  try {
    return workspace.list(dirname(file)).some(({ name }) => name === basename(file));
  } catch {
    // The folder may be entered, but not listed.
    return true;
  }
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
  const folders = foldersAround.get(files) ?? foldersOf(workspace, files);
  foldersAround.set(files, folders);
  return folders
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .filter((file) => existsAsSpelt(workspace, file));
}
