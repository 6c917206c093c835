/** Builds the indexes over a listing. */
import { Resource } from "../kubernetes/resource";
import { Selector } from "../kubernetes/selector";
import { anchorsOf, keysOfLabels } from "./label-keys";
import { countItems, Item, Postings } from "./postings";
import { ANY_NAMESPACE, Listing } from "./supply";

export type KeysOf = (resource: Resource) => string[];
/** Null for an object that selects nothing. */
export type SelectorOf = (resource: Resource) => Selector | null;

export function portKey(name: string): string {
  return `port ${name}`;
}

export function addUnder(index: Postings, keys: string[], item: Item): void {
  for (let i = 0; i < keys.length; i++) index.add(keys[i], item);
}

export function fewestCandidates(index: Postings, anchors: string[][], namespace: string): Item[][] {
  let fewest = index.under(anchors[0], namespace);
  for (let i = 1; i < anchors.length; i++) {
    const candidates = index.under(anchors[i], namespace);
    if (countItems(candidates) < countItems(fewest)) fewest = candidates;
  }
  return fewest;
}

export function indexOfPods(listing: Listing, namespace: string): Postings {
  const index = new Postings(namespace == ANY_NAMESPACE);
  for (let i = 0; i < listing.resources.length; i++) {
    const pods = listing.resources[i].pods;
    for (let j = 0; j < pods.length; j++) {
      const ports = pods[j].portNames().map<string>((name) => portKey(name));
      addUnder(index, keysOfLabels(pods[j].labels).concat(ports), new Item(listing.resources[i], pods[j]));
    }
  }
  return index;
}

/** Files each selector under the requirement that the fewest share, so that a label which all have costs nothing. */
export function indexBySelectors(listing: Listing, namespace: string, selectorOf: SelectorOf): Postings {
  const items: Item[] = [];
  const anchors: string[][][] = [];
  const uses = new Map<string, i32>();
  for (let i = 0; i < listing.resources.length; i++) {
    const selector = selectorOf(listing.resources[i]);
    if (selector === null || !selector.isReadable()) continue;
    const own = anchorsOf(selector);
    items.push(new Item(listing.resources[i], null, selector));
    anchors.push(own);
    const keys = own.flat();
    for (let j = 0; j < keys.length; j++) uses.set(keys[j], uses.has(keys[j]) ? uses.get(keys[j]) + 1 : 1);
  }
  const index = new Postings(namespace == ANY_NAMESPACE);
  for (let i = 0; i < items.length; i++) {
    let rarest = anchors[i][0];
    for (let j = 1; j < anchors[i].length; j++) {
      if (totalUses(anchors[i][j], uses) < totalUses(rarest, uses)) rarest = anchors[i][j];
    }
    addUnder(index, rarest, items[i]);
  }
  return index;
}

function totalUses(keys: string[], uses: Map<string, i32>): i32 {
  let total = 0;
  for (let i = 0; i < keys.length; i++) total += uses.get(keys[i]);
  return total;
}
