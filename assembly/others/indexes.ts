/** This file builds the indexes over a listing. */
import { findBareTemplates, mayHavePods } from "../kubernetes/pod-search";
import { Resource } from "../kubernetes/resource";
import { Selector } from "../kubernetes/selector";
import { anchorsOf, keysOfLabels, spellingOf } from "./label-keys";
import { countItems, Item, Postings } from "./postings";
import { mayGainPorts } from "./search";
import { ANY_NAMESPACE, Listing } from "./supply";

export type KeysOf = (resource: Resource) => string[];
/** An object that selects nothing gives null. */
export type SelectorOf = (resource: Resource) => Selector | null;

/** This is the key of the pods that may have ports beyond those that they declare. */
export const ANY_PORT = "any port";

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
    if (!mayHavePods(listing.resources[i])) continue;
    let pods = listing.resources[i].pods;
    if (pods.length == 0) pods = findBareTemplates(listing.resources[i]);
    for (let j = 0; j < pods.length; j++) {
      const item = new Item(listing.resources[i], pods[j]);
      addUnder(index, keysOfLabels(pods[j].labels), item);
      const ports = pods[j].portNames();
      for (let k = 0; k < ports.length; k++) index.add(portKey(ports[k]), item);
      if (mayGainPorts(pods[j])) index.add(ANY_PORT, item);
    }
  }
  return index;
}

/** Each selector is filed under the requirement that the fewest share, so that a label which all have costs nothing. */
export function indexBySelectors(listing: Listing, namespace: string, selectorOf: SelectorOf): Postings {
  const items = distinctSelectors(listing, selectorOf);
  const anchors: string[][][] = [];
  const uses = new Map<string, i32>();
  for (let i = 0; i < items.length; i++) {
    const own = anchorsOf(items[i].selector!);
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

/** This chains the objects whose selectors are alike, so that one test answers for them all. */
function distinctSelectors(listing: Listing, selectorOf: SelectorOf): Item[] {
  const firsts: Item[] = [];
  const lasts = new Map<string, Item>();
  for (let i = 0; i < listing.resources.length; i++) {
    const resource = listing.resources[i];
    const selector = selectorOf(resource);
    if (selector === null || !selector.isReadable()) continue;
    const item = new Item(resource, null, selector);
    const likeness = `${resource.set} ${resource.namespace} ${spellingOf(selector)}`;
    if (lasts.has(likeness)) lasts.get(likeness).twin = item;
    else firsts.push(item);
    lasts.set(likeness, item);
  }
  return firsts;
}

function totalUses(keys: string[], uses: Map<string, i32>): i32 {
  let total = 0;
  for (let i = 0; i < keys.length; i++) total += uses.get(keys[i]);
  return total;
}
