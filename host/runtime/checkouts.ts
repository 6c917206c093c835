/** Tells a module whether a folder exists in a checkout that the user has mapped, and nothing else about the disk. */

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { isMirror, mappingOf, type Repositories } from "../config/repositories.ts";
import { Disk } from "../system/disk.ts";
import { UserError } from "../util/errors.ts";
import { isWithin } from "../util/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { isFolder } from "./build-folder.ts";
import { routed } from "./router.ts";
import { type HostCall, refuseHostCall } from "./wapc.ts";

/** Throws where it may not or cannot tell. It goes step by step, so that no link is followed out of `root`. */
function hasFolder(workspace: Workspace, root: string, path: string): boolean {
  const steps = posix.normalize(path).split("/");
  if (posix.isAbsolute(path) || steps[0] === "..") throw new Error("the path leaves the checkout");
  let folder = root;
  for (const step of steps.filter((name) => name !== "" && name !== ".")) {
    const names = workspace.list(folder).map(({ name }) => name);
    // Git keeps no empty folder, other than a submodule that is not checked out.
    if (names.length === 0) throw new Error("the folder is not checked out");
    if (!names.includes(step)) return false;
    folder = workspace.realPath(join(folder, step));
    if (!isWithin(root, folder)) throw new Error("the path leaves the checkout");
    const type = workspace.stat(folder);
    if (type === undefined) throw new Error("the path leads to a broken link");
    if (type !== "folder") return false;
  }
  return true;
}

export function hostCallOverCheckouts(repositories: Repositories, workspace: Workspace = new Disk()): HostCall {
  for (const target of repositories.values())
    if (!isMirror(target) && !isFolder(target) && !(/\.(tgz|tar\.gz|ya?ml|json)$/.test(target) && existsSync(target)))
      throw new UserError(`repositories: ${target} is no folder; check it out there, or correct the path`);
  const answer = (payload: string): boolean => {
    const { repository, path } = JSON.parse(payload);
    const mapping = mappingOf(repositories, repository, "git");
    if (!mapping || isMirror(mapping.target)) throw new Error("the repository is not mapped");
    // A message of the file system would tell the module where a link points.
    try {
      return hasFolder(workspace, workspace.realPath(join(mapping.target, ...mapping.rest)), path);
    } catch {
      throw new Error("the path cannot be looked up in the checkout");
    }
  };
  return routed({ "checkouts/has_folder": answer }, refuseHostCall);
}
