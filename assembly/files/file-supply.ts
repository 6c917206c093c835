import { Resource } from "../kubernetes/resource";
import { keep } from "../memory/arena";
import { Listing, Supply } from "../others/supply";
import { TextMap } from "../text/text-map";
import { ClusterContext } from "./cluster-context";
import { SetRelations } from "./set-relations";

/** This supply answers from all the input. */
export class FileSupply extends Supply {
  private readonly listings: TextMap<Listing> = new TextMap<Listing>();
  private readonly none: Listing = new Listing("none", [], true);

  constructor(
    private readonly resources: Resource[],
    private readonly sets: SetRelations,
    private readonly cluster: ClusterContext | null,
    /** No set may count on another being applied beside it. */
    private readonly keepsSetsApart: bool,
  ) {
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

  isHidden(set: i32, otherSet: i32): bool {
    return this.keepsSetsApart || this.sets.isHidden(set, otherSet);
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
}
