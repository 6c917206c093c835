import { Pod } from "../kubernetes/pod";
import { Resource } from "../kubernetes/resource";
import { Selector } from "../kubernetes/selector";
import { TextMap } from "../text/text-map";
import { ANY_NAMESPACE } from "./supply";

/** An index holds an object together with the pod spec or the selector that it was filed by. */
export class Item {
  /** This is the next object of this set and namespace with the same selector. Only the first is filed. */
  twin: Item | null = null;

  constructor(
    readonly resource: Resource,
    readonly pod: Pod | null = null,
    readonly selector: Selector | null = null,
  ) {}
}

/** This maps keys to items, within each namespace or across all of them. Items come in the order of their sets. */
export class Postings {
  private readonly byNamespace: TextMap<TextMap<Item[]>> = new TextMap<TextMap<Item[]>>();

  constructor(readonly spansNamespaces: bool) {}

  add(key: string, item: Item): void {
    const namespace = this.spansNamespaces ? ANY_NAMESPACE : item.resource.namespace;
    let byKey = this.byNamespace.get(namespace);
    if (byKey === null) byKey = this.byNamespace.add(namespace, new TextMap<Item[]>());
    const items = byKey.get(key);
    if (items === null) byKey.add(key, [item]);
    else if (items[items.length - 1] !== item) items.push(item);
  }

  /** This gives the lists of items under any of `keys`. An object that names no namespace is in every one. */
  under(keys: string[], namespace: string): Item[][] {
    const own: TextMap<Item[]> | null = this.spansNamespaces ? null : this.byNamespace.get(namespace);
    const common = this.byNamespace.get(ANY_NAMESPACE);
    const lists: Item[][] = [];
    for (let i = 0; i < keys.length; i++) {
      if (own !== null) collect(own.get(keys[i]), lists);
      if (common !== null) collect(common.get(keys[i]), lists);
    }
    return lists;
  }
}

function collect(items: Item[] | null, lists: Item[][]): void {
  if (items !== null) lists.push(items);
}

export function countItems(lists: Item[][]): i32 {
  return lists.reduce((count, items) => count + items.length, 0);
}

/** This gives the position of the first item of `set` or of a later one. */
export function startOfSet(items: Item[], set: i32): i32 {
  let low = 0;
  let high = set > 0 ? items.length : 0;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (items[middle].resource.set < set) low = middle + 1;
    else high = middle;
  }
  return low;
}
