/** A deployer with a wrong path leaves its files to be followed as they are written. What fails there is the same fault. */

import { basename, relative } from "node:path";
import type { Unrendered } from "../../model/deployment.ts";
import { accepts } from "../../pipeline/unrendered.ts";
import { nearest } from "../../util/nearest.ts";
import { isWithin, pathsUpFrom } from "../../util/paths.ts";
import { type Deployment, type Entry, readsOf } from "./branch.ts";
import type { Checkouts } from "./checkout.ts";

/** Only a fault that fails the run may stand for others, or the run would pass without having seen them. */
function reportedFoldersOf({ outcome, deployer, entry, config }: Deployment): string[] {
  if (entry.isUndeployed || !(deployer.isAsked || outcome?.isAsked)) return [];
  const isAccepted = (each: Unrendered): boolean => config.unrendered.some((acceptance) => accepts(acceptance, each));
  return (outcome?.unrendered ?? []).flatMap((each) =>
    each.absentFolder && !isAccepted(each) ? each.absentFolder : [],
  );
}

/** A folder that holds the deployer's own entry, or what that deploys already, is not the one. */
function folderMeantBy(absent: string, own: Entry, others: Entry[], root: string): string | undefined {
  const taken = new Set([own.folder, ...readsOf(own.deployments)].flatMap(pathsUpFrom));
  const folders = [...new Set(others.flatMap(({ folder }) => pathsUpFrom(folder)))].filter((each) => !taken.has(each));
  const byName = new Map(folders.map((folder) => [relative(root, folder), folder]));
  const resembled = byName.get(nearest(relative(root, absent), byName.keys()) ?? "");
  return resembled ?? folders.find((folder) => basename(folder) === basename(absent));
}

/** It takes the finished trees, since a path that is wrong as it is written may yet be patched by a parent. */
export function markStranded(entries: Entry[], checkouts: Checkouts): void {
  for (const entry of entries) entry.isStranded = false;
  const faults = entries.flatMap((entry) =>
    entry.deployments.flatMap(reportedFoldersOf).map((absent) => ({ entry, absent })),
  );
  const faulty = new Set(faults.map(({ entry }) => entry));
  for (const { entry, absent } of faults) {
    const { root } = checkouts.around(entry.folder);
    if (!isWithin(root, absent)) continue;
    const others = entries.filter((each) => !faulty.has(each) && !each.isSelfDeployed && isWithin(root, each.folder));
    const meant = folderMeantBy(absent, entry, others, root);
    for (const other of others) other.isStranded ||= meant !== undefined && isWithin(meant, other.folder);
  }
}
