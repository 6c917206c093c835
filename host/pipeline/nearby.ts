/** Finds the rest of a repository for a run on a part of it, since a deployer gets its source and its values from there. */

import { dirname, relative } from "node:path";
import { holdsDeployers } from "../render/markers.ts";
import { isWithin } from "../util/paths.ts";
import type { FoundFile } from "../workspace/find.ts";
import { repositoryAround, STANDARD_INPUT, type Workspace } from "../workspace/workspace.ts";

/** `find` walks a folder. The files are only context, and are there only if the input and they both hold deployers. */
export async function filesNearby(
  workspace: Workspace,
  paths: string[],
  files: FoundFile[],
  find: (folder: string) => Promise<FoundFile[]>,
): Promise<FoundFile[]> {
  const deploying = files.filter(
    ({ path, realPath }) => path !== STANDARD_INPUT && holdsDeployers(workspace, realPath),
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
