/** Finds the rest of a repository for a run on a part of it, since a deployer gets its source and its values from there. */

import { basename, dirname, relative } from "node:path";
import { holdsDeployers, KUSTOMIZATION_NAMES } from "../render/markers.ts";
import { orElse } from "../util/errors.ts";
import { isWithin } from "../util/paths.ts";
import type { FoundFile } from "../workspace/find.ts";
import { repositoryAround, STANDARD_INPUT, type Workspace } from "../workspace/workspace.ts";

/** `find` walks a folder. The files are only context, and are there only if some of them hold deployers. */
export async function filesNearby(
  workspace: Workspace,
  paths: string[],
  files: FoundFile[],
  find: (folder: string) => Promise<FoundFile[]>,
): Promise<FoundFile[]> {
  // A folder of manifests with a variable is most likely Flux's. A file that is named alone is meant as it is.
  const hasVariable = (path: string): boolean => orElse(() => workspace.read(path).includes("${"), false);
  const deploying = files.filter(
    ({ path, realPath, isNamed }) =>
      path !== STANDARD_INPUT &&
      (KUSTOMIZATION_NAMES.includes(basename(path)) ||
        holdsDeployers(workspace, realPath) ||
        (!isNamed && hasVariable(realPath))),
  );
  const folders = new Set(deploying.map(({ realPath }) => dirname(realPath)));
  const roots = new Set([...folders].flatMap((folder) => repositoryAround(workspace, folder) ?? []));
  const known = new Set(files.map(({ realPath }) => realPath));
  const nearby: FoundFile[][] = [];
  for (const root of roots) {
    if (paths.some((path) => isWithin(workspace.realPath(path), root))) continue;
    const others = (await find(relative(".", root) || ".")).filter(({ realPath }) => !known.has(realPath));
    if (others.some(({ realPath }) => holdsDeployers(workspace, realPath))) nearby.push(others);
  }
  return nearby.flat().map((file) => ({ ...file, isContext: true, isNearby: true }));
}
