/**
 * The questions that a rule can ask about other objects. The same indexes answer them on files and
 * at admission; only the supply differs. A kind is written as in `@reads`: `Service`, `apps/Deployment`.
 */
import { keep } from "../arena";
import { Node } from "../document/node";
import { Selector } from "../kubernetes/selector";
import { Elsewhere } from "../settings/elsewhere";
import { addUnder, fewestCandidates, indexBySelectors, indexOfPods, KeysOf, portKey, SelectorOf } from "./indexes";
import { anchorsOf, keysOfLabels } from "./label-keys";
import { Matches } from "./matches";
import { Item, Postings } from "./postings";
import { ANY_NAMESPACE, Listing, Supply } from "./supply";

export class Others {
  /** The set of the object that is being checked. */
  set: i32 = 0;
  private readonly indexes: Map<string, Postings> = new Map<string, Postings>();

  constructor(
    readonly supply: Supply,
    private readonly elsewhere: Elsewhere[],
  ) {}

  /** The objects with a name. For a cluster-wide kind, give ANY_NAMESPACE. */
  named(kind: string, namespace: string, name: string): Matches {
    const listing = this.supply.listNamed(kind, namespace, name);
    const index = this.indexByKeys(listing, namespace, (resource) => [resource.metadata.get("name").scalar]);
    return this.matches(index.under([name], namespace), listing, kind, namespace, name);
  }

  all(kind: string, namespace: string): Matches {
    return this.withKey(kind, namespace, (_resource) => [""], "");
  }

  /**
   * The objects for which `keysOf` gives `key`, such as the autoscalers of one target. With `label`,
   * a constant `key=value`, the cluster is asked only for objects that carry it; `keysOf` must test it too.
   */
  withKey(kind: string, namespace: string, keysOf: KeysOf, key: string, label: string = ""): Matches {
    const listing = this.supply.list(kind, namespace, label);
    return this.matches(this.indexByKeys(listing, namespace, keysOf).under([key], namespace), listing, kind, namespace);
  }

  /** The objects whose own labels `selector` matches. */
  selectedBy(kind: string, namespace: string, selector: Selector): Matches {
    const listing = this.supply.list(kind, namespace, "");
    const index = this.indexByKeys(listing, namespace, (resource) => keysOfLabels(resource.labels));
    const matches = this.matches(fewestCandidates(index, anchorsOf(selector), namespace), listing, kind, namespace);
    matches.selector = selector;
    return matches;
  }

  /** The pods and pod templates that `selector` matches. Needs `@reads workloads`. */
  podsSelectedBy(namespace: string, selector: Selector): Matches {
    return this.pods(namespace, selector, anchorsOf(selector));
  }

  /** Whether it is certain that `selector` matches pods, and that none of them has a port with this name. */
  lacksPort(namespace: string, selector: Selector, portName: string): bool {
    const selected = this.podsSelectedBy(namespace, selector).nextPod();
    // An operator adds ports to the pods that it makes from its templates.
    if (selected === null || !selected.resource.isBuiltIn()) return false;
    const pods = this.pods(namespace, selector, anchorsOf(selector).concat([[portKey(portName)]]));
    for (let pod = pods.nextPod(); pod !== null; pod = pods.nextPod()) {
      if (pod.portNames().includes(portName)) return false;
    }
    return pods.isExhaustive();
  }

  /** The objects whose selector matches `labels`, such as the disruption budgets of a pod. */
  selecting(kind: string, namespace: string, selectorOf: SelectorOf, labels: Node): Matches {
    const listing = this.supply.list(kind, namespace, "");
    const id = indexId(listing, namespace, selectorOf.index);
    if (!this.indexes.has(id)) this.remember(id, indexBySelectors(listing, namespace, selectorOf));
    const matches = this.matches(this.indexes.get(id).under(keysOfLabels(labels), namespace), listing, kind, namespace);
    matches.labels = labels;
    return matches;
  }

  private pods(namespace: string, selector: Selector, anchors: string[][]): Matches {
    const listing = this.supply.list("workloads", namespace, "");
    const id = indexId(listing, namespace, -1);
    if (!this.indexes.has(id)) this.remember(id, indexOfPods(listing, namespace));
    const matches = this.matches(
      fewestCandidates(this.indexes.get(id), anchors, namespace),
      listing,
      "workloads",
      namespace,
    );
    matches.selector = selector;
    return matches;
  }

  private indexByKeys(listing: Listing, namespace: string, keysOf: KeysOf): Postings {
    const id = indexId(listing, namespace, keysOf.index);
    if (this.indexes.has(id)) return this.indexes.get(id);
    const index = new Postings(namespace == ANY_NAMESPACE);
    for (let i = 0; i < listing.resources.length; i++)
      addUnder(index, keysOf(listing.resources[i]), new Item(listing.resources[i]));
    this.remember(id, index);
    return index;
  }

  private remember(id: string, index: Postings): void {
    this.indexes.set(id, index);
    keep();
  }

  private matches(
    candidates: Item[][],
    listing: Listing,
    kind: string,
    namespace: string,
    name: string | null = null,
  ): Matches {
    let isWhole = listing.isWhole;
    for (let i = 0; isWhole && i < this.elsewhere.length; i++)
      isWhole = !this.elsewhere[i].mayHold(kind, namespace, name);
    return new Matches(candidates, isWhole, this.set, this.supply);
  }
}

/** An index is known by the function that files its objects. */
function indexId(listing: Listing, namespace: string, filing: i32): string {
  return `${listing.id} ${filing}${namespace == ANY_NAMESPACE ? "*" : ""}`;
}
