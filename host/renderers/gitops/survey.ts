/** Answers what a controller asks about its cluster, from all that has been rendered so far. */

import { sep } from "node:path";
import { isBuiltInGroup } from "../../model/kinds.ts";
import { groupOf, qualifiedKind } from "../../util/api-version.ts";
import { groupedBy } from "../../util/lists.ts";
import { getOrSet, once } from "../../util/once.ts";
import { isWithin } from "../../util/paths.ts";
import type { Branch, Entry } from "./branch.ts";
import { areRivals, clustersOf, type Group } from "./clusters.ts";
import type { Deployed } from "./controller.ts";

interface Placed {
  object: Deployed;
  branch: Branch;
}

function sharedDepth(a: string, b: string): number {
  const [own, other] = [a.split(sep), b.split(sep)];
  const depth = own.findIndex((name, index) => name !== other[index]);
  return depth < 0 ? own.length : depth;
}

function apiVersionsOf({ name, node }: Deployed): string[] {
  if (name.kind !== "CustomResourceDefinition")
    // A cluster that gets a custom resource serves its kind, whatever installs the CRD.
    return isBuiltInGroup(groupOf(name.apiVersion)) ? [] : [name.apiVersion, `${name.apiVersion}/${name.kind}`];
  const served = node.select("spec.versions[]").filter((version) => version.get("served").value !== false);
  const versions = served.map((version) => `${node.field("spec.group").text}/${version.get("name").text}`);
  return versions.flatMap((version) => [version, `${version}/${node.field("spec.names.kind").text}`]);
}

export class Survey {
  readonly groups: Group[];
  readonly #groupOf = new Map<Entry, Group>();
  readonly #placed: Placed[];
  readonly #byName = once(() =>
    groupedBy(this.#placed, ({ object: { name } }) => `${qualifiedKind(name)} ${name.name}`),
  );
  readonly #byKind = once(() => groupedBy(this.#placed, ({ object }) => qualifiedKind(object.name)));
  readonly #rivals = new Map<Group, Set<Group>>();
  readonly #apiVersions = new Map<string, string[]>();

  constructor(entries: Entry[]) {
    const deploying = entries.filter(({ children, unusedBy }) => children?.length && unusedBy === undefined);
    this.groups = clustersOf(deploying);
    for (const group of this.groups) for (const entry of group.entries) this.#groupOf.set(entry, group);
    for (const entry of entries) {
      if (this.#groupOf.has(entry) || entry.unusedBy !== undefined || "job" in entry.seed) continue;
      const [only, other] = this.groups.filter(
        ({ folder }) => this.groups.length === 1 || isWithin(folder, entry.folder),
      );
      if (only && !other) this.#groupOf.set(entry, only);
    }
    // What an entry deploys comes before the entry itself, which may be the same objects as they are written.
    const branches = entries.flatMap((entry) => [...entry.deployments, entry]);
    this.#placed = branches.flatMap((branch) => branch.objects.map((object) => ({ object, branch })));
  }

  /** A plain file without deployers belongs to the one cluster whose folder it lies in. */
  groupOf(entry: Entry): Group | undefined {
    return this.#groupOf.get(entry);
  }

  rivalsOf(group: Group): Set<Group> {
    return getOrSet(this.#rivals, group, () => new Set(this.groups.filter((other) => areRivals(group, other))));
  }

  /** An object that names no namespace may be applied to any. */
  find(from: Branch, kind: string, namespace: string, name: string): Deployed | undefined {
    const namesakes = (this.#byName().get(`${kind} ${name}`) ?? []).filter(({ object }) =>
      [namespace, object.name.namespace].some((each, _, [own, other]) => each === "" || own === other),
    );
    // Of several that fit, the one beside the deployer is meant.
    const rank = ({ branch }: Placed): number => (branch === from ? Infinity : this.#closeness(from, branch));
    return this.#visible(from, namesakes).sort((a, b) => Number(rank(b) > rank(a)) - Number(rank(b) < rank(a)))[0]
      ?.object;
  }

  all(from: Branch, kind: string): Deployed[] {
    const visible = this.#visible(from, this.#byKind().get(kind) ?? []);
    return visible
      .sort((a, b) => this.#closeness(from, b.branch) - this.#closeness(from, a.branch))
      .map(({ object }) => object);
  }

  definitions(): Deployed[] {
    return (this.#byKind().get("apiextensions.k8s.io/CustomResourceDefinition") ?? []).map(({ object }) => object);
  }

  apiVersions(from: Branch): string[] {
    const key = JSON.stringify([this.groups.indexOf(this.groupOf(from.entry) as Group), from.target]);
    return getOrSet(this.#apiVersions, key, () => {
      // A chart that does not know of an API may fall back on an older one, which says nothing of the cluster.
      const telling = this.#visible(from, this.#placed).filter(
        ({ object, branch }) =>
          branch.entry.unusedBy === undefined &&
          (!object.isTemplated || object.name.kind === "CustomResourceDefinition"),
      );
      return [...new Set(telling.flatMap(({ object }) => apiVersionsOf(object)))].sort();
    });
  }

  #visible(from: Branch, placed: Placed[]): Placed[] {
    const own = this.groupOf(from.entry);
    return placed.filter(({ branch: { entry, target } }) => {
      if (target !== from.target) return false;
      if (entry.unusedBy !== undefined) return from.entry.unusedBy !== undefined;
      const other = this.groupOf(entry);
      return !own || !other || !this.rivalsOf(own).has(other);
    });
  }

  #closeness({ entry: own }: Branch, { entry }: Branch): number {
    const isInCluster = this.groupOf(own) === this.groupOf(entry);
    return Number(own === entry) * 2000 + Number(isInCluster) * 1000 + sharedDepth(own.folder, entry.folder);
  }
}
