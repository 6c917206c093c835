/** Tells which entries belong to one cluster. Those that deploy the same thing cannot, and folders tell the rest. */

import { join, relative, sep } from "node:path";
import { WORKLOAD_KINDS } from "../../model/kinds.ts";
import { qualifiedKind } from "../../util/api-version.ts";
import { groupedBy } from "../../util/lists.ts";
import { isWithin, pathsUpFrom } from "../../util/paths.ts";
import type { Branch, Entry } from "./branch.ts";

export interface Group {
  folder: string;
  entries: Entry[];
  /** These name the deployers and workloads of its entries. */
  names: Set<string>;
}

/** Sources and the like are left out, since many parts of one cluster may each bring the same one. */
function namesIn(entry: Entry): string[] {
  const namesOf = ({ objects, target, children = [] }: Branch): string[] =>
    [
      ...objects.filter(({ name }) => WORKLOAD_KINDS.has(qualifiedKind(name))),
      ...children.map(({ deployer }) => deployer),
    ].map(({ name }) => JSON.stringify([target, qualifiedKind(name), name.namespace, name.name]));
  return [entry, ...entry.deployments].flatMap(namesOf);
}

export function areRivals(a: Group, b: Group): boolean {
  return a !== b && (a.names.size > b.names.size ? areRivals(b, a) : [...a.names].some((name) => b.names.has(name)));
}

/** The files of one folder are applied together, but a kustomization there is built by itself. */
function split(folder: string, entries: Entry[], names: Map<Entry, string[]>): Group[] {
  const groupOf = (own: Entry[]): Group => ({
    folder,
    entries: own,
    names: new Set(own.flatMap((entry) => names.get(entry) ?? [])),
  });
  const branchOf = (entry: Entry): string | Entry => {
    if (entry.folder === folder) return "job" in entry.seed ? entry : "";
    return relative(folder, entry.folder).split(sep)[0] as string;
  };
  const parts = [...groupedBy(entries, branchOf)].flatMap(([branch, own]) => {
    const below = typeof branch === "string" && branch !== "" ? split(join(folder, branch), own, names) : undefined;
    return below ?? [groupOf(own)];
  });
  const whole = groupOf(entries);
  const isDisjoint = parts.reduce((sum, part) => sum + part.names.size, 0) === whole.names.size;
  return isDisjoint ? [whole] : parts;
}

/** `entries` are those with deployers. */
export function clustersOf(entries: Entry[]): Group[] {
  const [first] = entries;
  if (!first) return [];
  const top = pathsUpFrom(first.folder).find((folder) => entries.every((entry) => isWithin(folder, entry.folder)));
  return split(top ?? sep, entries, new Map(entries.map((entry) => [entry, namesIn(entry)])));
}
