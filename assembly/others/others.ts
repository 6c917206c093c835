/**
 * These are the questions that a rule can ask about other objects. The same indexes answer them on files and at
 * admission; only the supply differs. A kind is written as in `@reads`: `Service`, `apps/Deployment`.
 */
import { Node } from "../document/node";
import { Selector } from "../kubernetes/selector";
import { Elsewhere } from "../settings/elsewhere";
import {
  ANY_PORT,
  addUnder,
  fewestCandidates,
  indexBySelectors,
  indexOfPods,
  KeysOf,
  portKey,
  SelectorOf,
} from "./indexes";
import { anchorsOf, keysOfLabels, spellingOf } from "./label-keys";
import { Matches } from "./matches";
import { countItems, Item, Postings } from "./postings";
import { Search } from "./search";
import { ANY_NAMESPACE, Listing, Supply } from "./supply";

/** A search among more candidates than this is kept for the next object with the same selector. */
const MANY_CANDIDATES = 32;

const BY_PODS = -1;

class Index {
  constructor(
    readonly listingId: string,
    /** An index is known by the function that files its objects. */
    readonly filing: i32,
    readonly postings: Postings,
  ) {}
}

export class Others {
  /** This is the set of the object that is being checked. */
  set: i32 = 0;
  private readonly indexes: Index[] = [];
  private readonly searches: Map<string, Search> = new Map<string, Search>();

  constructor(
    readonly supply: Supply,
    private readonly elsewhere: Elsewhere[],
  ) {}

  /** A cluster-wide kind takes ANY_NAMESPACE. */
  named(kind: string, namespace: string, name: string): Matches {
    const listing = this.supply.listNamed(kind, namespace, name);
    const index = this.indexByKeys(listing, namespace, (resource) => [resource.metadata.get("name").scalar]);
    return new Matches(this.search(index.under([name], namespace)), this.isWhole(listing, kind, namespace, name));
  }

  all(kind: string, namespace: string): Matches {
    return this.withKey(kind, namespace, (_resource) => [""], "");
  }

  /**
   * This finds the objects for which `keysOf` gives `key`, such as the autoscalers of one target. With `label`, a
   * constant `key=value`, the cluster is asked only for objects that carry it; `keysOf` must test it too.
   */
  withKey(kind: string, namespace: string, keysOf: KeysOf, key: string, label: string = ""): Matches {
    const listing = this.supply.list(kind, namespace, label);
    const candidates = this.indexByKeys(listing, namespace, keysOf).under([key], namespace);
    return new Matches(this.search(candidates), this.isWhole(listing, kind, namespace));
  }

  /** This matches objects by their own labels. The answer is unknown if `selector` is not readable. */
  selectedBy(kind: string, namespace: string, selector: Selector): Matches {
    if (!selector.isReadable()) return this.unknown();
    const listing = this.supply.list(kind, namespace, "");
    const index = this.indexByKeys(listing, namespace, (resource) => keysOfLabels(resource.labels));
    const candidates = fewestCandidates(index, anchorsOf(selector), namespace);
    const search = this.searchBySelector(candidates, kind, namespace, selector, null);
    return new Matches(search, this.isWhole(listing, kind, namespace));
  }

  /** This needs `@reads workloads`. Pod templates count. The answer is unknown if `selector` is not readable. */
  podsSelectedBy(namespace: string, selector: Selector): Matches {
    return this.pods(namespace, selector, null);
  }

  /** This says whether it is certain that `selector` matches pods, and that none of them has a port with this name. */
  lacksPort(namespace: string, selector: Selector, portName: string): bool {
    return this.pods(namespace, selector, portName).isAbsent() && this.pods(namespace, selector, null).isFound();
  }

  /** This gives the objects whose selector matches `labels`, such as the disruption budgets of a pod. */
  selecting(kind: string, namespace: string, selectorOf: SelectorOf, labels: Node): Matches {
    const listing = this.supply.list(kind, namespace, "");
    let index = this.recall(listing, namespace, selectorOf.index);
    if (index === null)
      index = this.remember(listing, selectorOf.index, indexBySelectors(listing, namespace, selectorOf));
    const search = this.search(index.under(keysOfLabels(labels), namespace));
    search.labels = labels;
    return new Matches(search, this.isWhole(listing, kind, namespace));
  }

  private pods(namespace: string, selector: Selector, portName: string | null): Matches {
    if (!selector.isReadable()) return this.unknown();
    const listing = this.supply.list("workloads", namespace, "");
    let index = this.recall(listing, namespace, BY_PODS);
    if (index === null) index = this.remember(listing, BY_PODS, indexOfPods(listing, namespace));
    const anchors = anchorsOf(selector);
    if (portName !== null) anchors.push([portKey(portName), ANY_PORT]);
    const candidates = fewestCandidates(index, anchors, namespace);
    const search = this.searchBySelector(candidates, "pods", namespace, selector, portName);
    return new Matches(search, this.isWhole(listing, "workloads", namespace));
  }

  private search(candidates: Item[][]): Search {
    return new Search(candidates, this.set, this.supply);
  }

  private searchBySelector(
    candidates: Item[][],
    kind: string,
    namespace: string,
    selector: Selector,
    portName: string | null,
  ): Search {
    const search = this.search(candidates);
    search.selector = selector;
    search.portName = portName;
    if (countItems(candidates) <= MANY_CANDIDATES) return search;
    const id = `${this.set} ${kind} ${namespace} ${spellingOf(selector)} ${portName !== null ? portKey(portName) : ""}`;
    if (this.searches.has(id)) return this.searches.get(id);
    search.isShared = true;
    this.searches.set(id, search);
    this.supply.retain();
    return search;
  }

  private unknown(): Matches {
    return new Matches(this.search([]), false);
  }

  private indexByKeys(listing: Listing, namespace: string, keysOf: KeysOf): Postings {
    const known = this.recall(listing, namespace, keysOf.index);
    if (known !== null) return known;
    const index = new Postings(namespace == ANY_NAMESPACE);
    for (let i = 0; i < listing.resources.length; i++)
      addUnder(index, keysOf(listing.resources[i]), new Item(listing.resources[i]));
    return this.remember(listing, keysOf.index, index);
  }

  private recall(listing: Listing, namespace: string, filing: i32): Postings | null {
    const spansNamespaces = namespace == ANY_NAMESPACE;
    for (let i = 0; i < this.indexes.length; i++) {
      const index = unchecked(this.indexes[i]);
      if (index.filing == filing && index.postings.spansNamespaces == spansNamespaces && index.listingId == listing.id)
        return index.postings;
    }
    return null;
  }

  private remember(listing: Listing, filing: i32, postings: Postings): Postings {
    this.indexes.push(new Index(listing.id, filing, postings));
    this.supply.retain();
    return postings;
  }

  /** This says whether the listing has every object that could answer. */
  private isWhole(listing: Listing, kind: string, namespace: string, name: string | null = null): bool {
    for (let i = 0; i < this.elsewhere.length; i++) {
      if (this.elsewhere[i].mayHold(kind, namespace, name)) return false;
    }
    return listing.isWhole;
  }
}
