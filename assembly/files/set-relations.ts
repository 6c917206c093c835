/** This file says which sets of the input count for which. */

import { Node } from "../document/node";
import { podSpecPaths } from "../known-kinds/pod-locations";
import { namesRival } from "../kubernetes/delivery";
import { Resource } from "../kubernetes/resource";
import { keep } from "../memory/arena";
import { MapSet } from "../memory/map-set";
import { CLUSTER_SET } from "../others/supply";
import { isOneOf } from "../text/strings";

const DEPLOYERS = "Kustomization HelmRelease Application";

/** These are the names in one set. */
class Names {
  readonly all: MapSet<string> = new MapSet<string>();
  readonly withNamespaces: MapSet<string> | null = LOOKS_BEYOND_PODS ? new MapSet<string>() : null;
  /** These are the workloads, and the objects that deploy some. A base has them, and a Component seldom does. */
  readonly ofApps: MapSet<string> | null = LOOKS_BEYOND_PODS ? new MapSet<string>() : null;

  add(resource: Resource): void {
    const name = `${resource.kind}/${resource.name}`;
    this.all.add(name);
    if (!LOOKS_BEYOND_PODS) return;
    this.withNamespaces!.add(`${resource.namespace}/${name}`);
    if (podSpecPaths(resource.group, resource.kind) != "" || isOneOf(resource.kind, DEPLOYERS)) this.ofApps!.add(name);
  }

  /** Overlays of one base have most names in common. So have different apps that each take a Component into their namespace. */
  resembles(other: Names): bool {
    if (!shareMost(this.all, other.all)) return false;
    if (!LOOKS_BEYOND_PODS || this.ofApps!.size == 0 || other.ofApps!.size == 0) return true;
    return shareMost(this.ofApps!, other.ofApps!) || shareMost(this.withNamespaces!, other.withNamespaces!);
  }
}

class InputSet {
  readonly resources: Resource[] = [];
  isUndeployed: bool = false;
  cluster: Node | null = null;
  /** Each other set has 0 until it is compared, then 1 if its names resemble these and -1 if not. */
  resemblances: StaticArray<i8> | null = null;
  private collected: Names | null = null;

  get names(): Names {
    if (this.collected === null) {
      const names = new Names();
      for (let i = 0; i < this.resources.length; i++) {
        if (!this.resources[i].is("", "Namespace")) names.add(this.resources[i]);
      }
      this.collected = names;
      keep();
    }
    return this.collected!;
  }
}

export class SetRelations {
  private readonly sets: InputSet[] = [];

  /** The first object of a set speaks for all of it. */
  add(resource: Resource): void {
    if (this.sets.length == resource.set) {
      const set = new InputSet();
      const delivery = resource.delivery;
      if (delivery !== null) {
        set.isUndeployed = delivery.isUndeployed;
        if (delivery.cluster.exists()) set.cluster = delivery.cluster;
      }
      this.sets.push(set);
    }
    this.sets[resource.set].resources.push(resource);
  }

  /** This says whether the objects of `otherSet` mean nothing to those of `ownSet`. */
  isHidden(ownSet: i32, otherSet: i32): bool {
    if (otherSet == CLUSTER_SET) return false;
    const own = this.sets[ownSet];
    const other = this.sets[otherSet];
    if (own.isUndeployed || other.isUndeployed) return !own.isUndeployed;
    if (own.cluster !== null && other.cluster !== null) return namesRival(own.cluster!, other.cluster!);
    if (own.resemblances === null) {
      own.resemblances = new StaticArray<i8>(this.sets.length);
      keep();
    }
    const known = own.resemblances!;
    if (known[otherSet] == 0) known[otherSet] = own.names.resembles(other.names) ? 1 : -1;
    return known[otherSet] > 0;
  }
}

function shareMost(a: MapSet<string>, b: MapSet<string>): bool {
  if (a.size > b.size) return shareMost(b, a);
  const names = a.values();
  let shared = 0;
  for (let i = 0; i < names.length; i++) shared += b.has(names[i]) ? 1 : 0;
  return shared * 2 > names.length;
}
