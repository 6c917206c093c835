/** Finds what lies in a kustomization's folder, or is evidently meant for one, and is used by none. */

import { dirname, relative, sep } from "node:path";
import type { RenderContext, RenderPlan } from "../../render/plan.ts";
import { pathsUpFrom } from "../../util/paths.ts";
import type { Kustomization } from "./kustomization.ts";
import { mentionsIn } from "./mentions.ts";

/** A subfolder may have a purpose of its own, unless the kustomization lists files just as deep, or from that very folder. */
function wouldList({ folder, files }: Kustomization, file: string): boolean {
  const depthOf = (path: string): number => relative(folder, path).split(sep).length;
  const isAlike = (listed: string): boolean => listed.startsWith(folder + sep) && depthOf(listed) === depthOf(file);
  return dirname(file) === folder || files.some(isAlike);
}

/** `path` starts at the kustomization above the file. */
function isNamedAsPatch(path: string): boolean {
  return /(?:^|\/)patch(?:es)?\/|(?:^|[-_./])patch(?:es)?\.\w+$/i.test(path.replaceAll(sep, "/"));
}

/** Gives the folders that kustomizations only take patches from, each with one that does. */
function patchFoldersOf(nodes: Kustomization[]): Map<string, Kustomization> {
  const mixed = new Set(nodes.flatMap(({ folder, files }) => [folder, ...files.map(dirname)]));
  const folders = nodes.flatMap((node) =>
    [...node.parts].flatMap(([file, role]) => (role === "patch" ? [[dirname(file), node] as const] : [])),
  );
  return new Map(folders.filter(([folder]) => !mixed.has(folder)));
}

export function noteUnlisted(nodes: Kustomization[], plan: RenderPlan, { scope }: RenderContext): void {
  const byFolder = new Map(nodes.map((node) => [node.folder, node]));
  const listed = new Set(nodes.flatMap(({ files }) => files));
  const mentions = new Map(nodes.flatMap((node) => mentionsIn(node).map(({ file, role }) => [file, { node, role }])));
  const patchFolders = patchFoldersOf(nodes);
  for (const file of scope.found.keys()) {
    if (plan.withheld.has(file) || listed.has(file) || plan.possibleTemplates.has(file)) continue;
    const above = pathsUpFrom(file).flatMap((folder) => byFolder.get(folder) ?? [])[0];
    const [mention, patcher] = [mentions.get(file), patchFolders.get(dirname(file))];
    const by = mention?.node ?? above ?? patcher;
    // What a kustomization that cannot be read would list is not known.
    if (!by || (above && !above.root)) continue;
    const isPatch = isNamedAsPatch(relative(by.folder, file)) || (patcher && !mention);
    const role = isPatch ? "patch" : mention?.role;
    const isCertain = role !== undefined || dirname(file) === by.folder;
    if (isCertain || wouldList(by, file)) plan.unlisted.set(file, { by: by.file, isCertain, role });
    if (isCertain) plan.deliveries.set(file, { unusedBy: scope.nameOf(by.file) });
  }
  for (const { asWritten } of plan.jobs) {
    const above = asWritten && byFolder.has(asWritten.folder) ? byFolder.get(dirname(asWritten.folder)) : undefined;
    const listsFolders = above?.resources.some(
      (each) => typeof each !== "string" && dirname(each.folder) === above.folder,
    );
    if (asWritten && above && listsFolders) plan.unlisted.set(asWritten.folder, { by: above.file, isCertain: false });
  }
}
