import { Resource } from "../kubernetes/resource";
import { keep } from "../memory/arena";
import { CLUSTER_SET, Listing, Supply } from "../others/supply";
import { TextMap } from "../text/text-map";
import { ClusterContext } from "./cluster-context";

/** This supply answers from all the input. */
export class FileSupply extends Supply {
  readonly resources: Resource[] = [];
  private readonly listings: TextMap<Listing> = new TextMap<Listing>();
  private readonly none: Listing = new Listing("none", [], true);
  private identities: Set<string>[] = [];
  /** Each pair of sets has 0 until it is worked out, then 1 for alternatives and -1 for others. */
  private relations: StaticArray<i8> = [];

  constructor(private readonly cluster: ClusterContext | null) {
    super();
  }

  isCluster(): bool {
    return false;
  }

  retain(): void {
    keep();
  }

  list(kind: string, namespace: string, _label: string): Listing {
    const cluster = this.cluster;
    if (cluster === null || !cluster.isOutlined(kind)) return this.listNamed(kind, namespace, "");
    const known = this.listingOf(kind);
    return new Listing(known.id, known.resources, false);
  }

  listNamed(kind: string, namespace: string, _name: string): Listing {
    const cluster = this.cluster;
    if (cluster !== null) cluster.ask(kind, namespace);
    return this.listingOf(kind);
  }

  private listingOf(kind: string): Listing {
    if (this.listings.size == 0) this.sortByKind();
    const listing = this.listings.get(kind == "workloads" ? "any" : kind);
    return listing !== null ? listing : this.none;
  }

  /** Overlays of one base, or renderings of one chart, have most of their objects' names in common. */
  areAlternatives(set: i32, otherSet: i32): bool {
    if (otherSet == CLUSTER_SET) return false;
    if (this.identities.length == 0) this.collectIdentities();
    const pair = set * this.identities.length + otherSet;
    if (this.relations[pair] == 0)
      this.relations[pair] = shareMost(this.identities[set], this.identities[otherSet]) ? 1 : -1;
    return this.relations[pair] > 0;
  }

  private sortByKind(): void {
    this.listings.add("any", new Listing("any", this.resources, true));
    for (let i = 0; i < this.resources.length; i++) {
      const kind = this.resources[i].qualifiedKind;
      let listing = this.listings.get(kind);
      if (listing === null) listing = this.listings.add(kind, new Listing(`kind ${kind}`, [], true));
      if (kind != "any") listing.resources.push(this.resources[i]);
    }
    keep();
  }

  private collectIdentities(): void {
    for (let i = 0; i < this.resources.length; i++) {
      const resource = this.resources[i];
      if (resource.set == CLUSTER_SET) break;
      while (this.identities.length <= resource.set) this.identities.push(new Set<string>());
      if (!resource.is("", "Namespace")) this.identities[resource.set].add(`${resource.kind}/${resource.name}`);
    }
    this.relations = new StaticArray<i8>(this.identities.length * this.identities.length);
    keep();
  }
}

function shareMost(a: Set<string>, b: Set<string>): bool {
  if (a.size > b.size) return shareMost(b, a);
  const identities = a.values();
  let shared = 0;
  for (let i = 0; i < identities.length; i++) shared += b.has(identities[i]) ? 1 : 0;
  return shared * 2 > identities.length;
}
