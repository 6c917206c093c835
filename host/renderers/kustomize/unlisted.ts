/** Finds what lies in a kustomization's folder and is named by no kustomization. */

import { dirname, relative, sep } from "node:path";
import type { RenderContext, RenderPlan } from "../../render/plan.ts";
import { pathsUpFrom } from "../../util/paths.ts";
import type { Kustomization } from "./kustomization.ts";

/** A subfolder may have a purpose of its own, unless the kustomization lists files just as deep, or from that very folder. */
function wouldList({ folder, files }: Kustomization, file: string): boolean {
  const depthOf = (path: string): number => relative(folder, path).split(sep).length;
  const isAlike = (listed: string): boolean => listed.startsWith(folder + sep) && depthOf(listed) === depthOf(file);
  return dirname(file) === folder || files.some(isAlike);
}

export function noteUnlisted(nodes: Kustomization[], plan: RenderPlan, { scope }: RenderContext): void {
  const byFolder = new Map(nodes.map((node) => [node.folder, node]));
  const listed = new Set(nodes.flatMap(({ files }) => files));
  for (const file of scope.found.keys()) {
    if (plan.withheld.has(file) || listed.has(file) || plan.possibleTemplates.has(file)) continue;
    const above = pathsUpFrom(file).flatMap((folder) => byFolder.get(folder) ?? [])[0];
    if (!above?.root || !wouldList(above, file)) continue;
    plan.unlisted.set(file, { by: above.file, isCertain: dirname(file) === above.folder });
    if (dirname(file) === above.folder) plan.deliveries.set(file, { unusedBy: scope.nameOf(above.file) });
  }
  for (const { asWritten } of plan.jobs) {
    const above = asWritten && byFolder.has(asWritten.folder) ? byFolder.get(dirname(asWritten.folder)) : undefined;
    const listsFolders = above?.resources.some(
      (each) => typeof each !== "string" && dirname(each.folder) === above.folder,
    );
    if (asWritten && above && listsFolders) plan.unlisted.set(asWritten.folder, { by: above.file, isCertain: false });
  }
}
