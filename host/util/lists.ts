import { getOrSet } from "./once.ts";

/** This stands in for `Map.groupBy`, which Node 20 lacks. */
export function groupedBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) getOrSet(groups, keyOf(item), () => []).push(item);
  return groups;
}

export async function flatMapAsync<T, U>(items: T[], map: (item: T) => Promise<U[]>): Promise<U[]> {
  return (await Promise.all(items.map(map))).flat();
}

/** The commonest text comes first. Texts that are equally common keep their order. */
export function byFrequency(texts: string[]): [text: string, count: number][] {
  const counts = Array.from(groupedBy(texts, String), ([text, { length }]): [string, number] => [text, length]);
  return counts.sort((a, b) => b[1] - a[1]);
}

/** Finds the index of the first item that passes, given that all after it do too. */
export function firstWhere<T>(items: T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Keeps the first of the items that have the same JSON. */
export function distinctByJson<T>(items: T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
