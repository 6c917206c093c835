/** Lists the objects of one state of the input, each with the cluster, the rendering or the file that it belongs to. */

import type { Reader } from "../model/checker.ts";
import { type Cluster, isUndeployed } from "../model/deployment.ts";
import type { Input, InputSet } from "../model/input.ts";
import { isNamespaced, WORKLOAD_KINDS } from "../model/kinds.ts";
import type { ObjectName } from "../model/records.ts";
import type { Results } from "../model/results.ts";
import { groupOf, qualifiedKind } from "../util/api-version.ts";
import { getOrSet } from "../util/once.ts";
import { objectsIn } from "./objects.ts";

/** The objects of a unit are applied together. A unit has the same name in each state. */
export interface Unit {
  name: string;
  cluster?: Cluster;
  /** These are the keys of its workloads. */
  workloads: Set<string>;
}

/** This is one object in one state. */
export interface Version {
  name: ObjectName;
  /** All versions of one object of a cluster share this. */
  key: string;
  json: string;
  input: Input;
  unit: Unit;
}

export interface Inventory {
  versions: Version[];
  units: Map<string, Unit>;
}

/** Neither the API version nor a namespace that the server ignores makes another object. */
export function keyOf(name: ObjectName): string {
  const { apiVersion, kind, namespace } = name;
  const hasNamespace = isNamespaced({ group: groupOf(apiVersion), kind, version: "", plural: "" });
  return JSON.stringify([qualifiedKind(name), hasNamespace ? namespace || "default" : "", name.name]);
}

export function clusterName({ folder, target }: Cluster): string {
  return target === "" ? folder : `${target}, from ${folder}`;
}

function unitName({ file, rendered, delivery }: Input): string {
  if (delivery?.cluster && !isUndeployed(delivery)) return clusterName(delivery.cluster);
  const { path = file, values } = rendered?.by ?? {};
  // A kustomization that turns out to hold deployers is a cluster of the same name.
  return values ? `${path} with ${values}` : path;
}

/** Two units of one state that both have a workload go to different clusters. */
export function areRivals(a: Unit, b: Unit): boolean {
  if (a === b) return false;
  if (a.cluster && b.cluster) return a.cluster.rivals.includes(b.cluster.id);
  return [...a.workloads].some((key) => b.workloads.has(key));
}

/** What is wrong with an input is left in the results that `resultsFor` gives. */
export async function inventoryOf(
  sets: InputSet[],
  reader: Reader,
  resultsFor: (input: Input) => Results,
): Promise<Inventory> {
  const inventory: Inventory = { versions: [], units: new Map() };
  for (const input of sets.flat()) {
    const name = unitName(input);
    const cluster = isUndeployed(input.delivery) ? undefined : input.delivery?.cluster;
    const unit = getOrSet(inventory.units, name, () => ({ name, cluster, workloads: new Set<string>() }));
    for (const { apiVersion, kind, namespace, name, json } of await objectsIn(reader, input, resultsFor(input))) {
      const object = { apiVersion, kind, namespace, name };
      const key = keyOf(object);
      if (WORKLOAD_KINDS.has(qualifiedKind(object))) unit.workloads.add(key);
      inventory.versions.push({ name: object, key, json, input, unit });
    }
  }
  return inventory;
}
