/** Holds what Flux's and Argo CD's sources share: whether they are this checkout, and which folder a path names. */

import type { SourceNode } from "../../document/node.ts";
import { isWithin } from "../../util/paths.ts";
import { repositoryKey } from "../../util/repository-url.ts";
import { Artifact } from "../../workspace/artifact.ts";
import { typeOf } from "../../workspace/workspace.ts";
import { type Blocked, faultAt, type Site } from "./controller.ts";

const MAIN_LINES = ["", "HEAD", "main", "master"];

export interface Source {
  files: Artifact;
  /** The files in these folders are not the user's to change here. */
  foreign: string[];
  /** This names the branch or tag that the checkout stands for. */
  revision?: string;
  /** The user asked about one of the objects that define it. */
  isAsked: boolean;
  /** Its root is only a guess, and none of the deployers' paths exists there. */
  isRootless?: boolean;
}

/** Gives undefined for the root, which every repository has. */
export function hasPath(path: string, { checkout, context }: Site): boolean | undefined {
  const whole = new Artifact(context.workspace, checkout.root).pathOf(path);
  return whole === checkout.root ? undefined : typeOf(context.workspace, whole) !== undefined;
}

/** Another branch of the repository may hold quite other files. It is taken for this one only where the path bears that out. */
export function isOwnRepository(url: string, revision: string, path: string, site: Site): boolean {
  const { urls, branches } = site.checkout.git();
  if (!urls.some((own) => repositoryKey(own) === repositoryKey(url))) return false;
  const isMainLine = [site.revision, ...MAIN_LINES, ...branches].includes(
    revision.replace(/^refs\/(?:heads|tags)\//, ""),
  );
  return isMainLine || (hasPath(path, site) ?? site.revision === undefined);
}

export function isForeign(
  { path, isMapped }: { path: string; isMapped: boolean },
  { checkout, context }: Site,
): boolean {
  return !(
    isMapped &&
    (isWithin(checkout.root, path) || isWithin(path, checkout.root) || context.scope.hasAskedIn(path))
  );
}

/** Gives the folder at a deployer's path. */
export function folderIn({ files, isRootless }: Source, at: SourceNode, what: string): { folder: string } | Blocked {
  const folder = files.pathOf(at.text);
  if (typeOf(files, folder) === "folder") return { folder };
  const why = files.whyAbsent(folder) ?? (typeOf(files, folder) ? "is a file" : "does not exist");
  const detail = `the ${what} "${at.text}" ${why}`;
  const remedy = "correct it, starting from the root of the source";
  const absentFolder = what === "path" && !files.whyAbsent(folder) ? folder : undefined;
  if (!isRootless) return { ...faultAt(at, `its ${what} is wrong`, detail, remedy), absentFolder };
  const cause = `its ${what} exists in no folder at or above the input, which is no Git checkout`;
  return { at, cause, detail, remedy: `${remedy}, or check the whole repository`, absentFolder };
}
