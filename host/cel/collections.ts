/** Implements equality, and Kubernetes' functions of lists and sets. */
import { Optional } from "@marcbachmann/cel-js";
import { Duration, UnsignedInt } from "@marcbachmann/cel-js/evaluator";
import {
  entriesOf,
  expectList,
  expectParsed,
  known,
  MOST_ITERATIONS,
  ServerFailure,
  Unevaluable,
  Unknown,
  unorderedLists,
} from "./values.ts";

/** Equal values get the same text. */
function identityOf(value: unknown, isUnordered = false): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) {
    const items = value.map((item) => identityOf(item));
    return `[${isUnordered || unorderedLists.has(value) ? items.sort() : items}]`;
  }
  const entries = entriesOf(value);
  if (entries) return `{${entries.map(([key, item]) => `${identityOf(key)}:${identityOf(item)}`).sort()}}`;
  if (value instanceof Optional) return value.hasValue() ? `?${identityOf(value.value())}` : "?";
  if (value instanceof Uint8Array) return `b[${value.join()}]`;
  // What is left is a time, a duration, an unsigned number, a type or a quantity.
  const primitive = value.valueOf();
  return typeof primitive === "bigint" ? String(primitive) : `<${primitive}>`;
}

function equals(left: unknown, right: unknown): boolean {
  // These are settled without a look inside, where something may not be known.
  if (typeof left === "string" || typeof right === "string" || left === null || right === null) return left === right;
  if (Array.isArray(left) && Array.isArray(right) && left.length !== right.length) return false;
  if (!Array.isArray(left) || !Array.isArray(right)) return identityOf(left) === identityOf(right);
  // As on the server, the left side decides whether order counts.
  const isUnordered = unorderedLists.has(left);
  return identityOf(left, isUnordered) === identityOf([...right], isUnordered);
}

function isIn(wanted: unknown, within: unknown): boolean {
  if (within instanceof Map) return within.has(wanted);
  if (entriesOf(within)) return Object.hasOwn(within as object, String(wanted));
  // An item that is not known cannot undo a match with one that is.
  const items = expectList(within);
  if (items.some((item) => !(item instanceof Unknown) && equals(wanted, item))) return true;
  items.forEach(known);
  return false;
}

function has(map: unknown, key: string): boolean {
  if (map instanceof Optional) return map.hasValue() && has(map.value(), key);
  if (map instanceof Map) return map.has(key);
  if (!entriesOf(map)) throw new Unevaluable("has() was asked about a field of what is no map");
  return Object.hasOwn(map as object, key);
}

/** Strings compare by their bytes in Go. */
function compare(left: unknown, right: unknown): number {
  if (typeof left === "string" && typeof right === "string")
    return Buffer.compare(Buffer.from(left), Buffer.from(right));
  return (left as number) < (right as number) ? -1 : Number((left as number) > (right as number));
}

function sorted(list: unknown): unknown[] {
  return expectList(list).toSorted(compare);
}

export function extreme(list: unknown, index: 0 | -1): unknown {
  if (expectList(list).length === 0) throw new ServerFailure("an empty list has no least or greatest item");
  return sorted(list).at(index);
}

function sum(list: unknown): unknown {
  const items = expectList(list);
  if (items.every((item) => typeof item === "bigint")) return items.reduce((total, item) => total + item, 0n);
  if (items.every((item) => typeof item === "number")) return items.reduce((total, item) => total + item, 0);
  if (items.every((item) => item instanceof UnsignedInt))
    return new UnsignedInt(items.reduce((total, item) => total + item.value, 0n));
  if (items.every((item) => item instanceof Duration))
    return Duration.fromMilliseconds(items.reduce((total, item) => total + item.valueOf(), 0));
  throw new Unevaluable("sum() is known only for numbers and durations");
}

function slice(list: unknown, start: bigint, end: bigint): unknown[] {
  if (start < 0n || start > end || end > expectList(list).length)
    throw new ServerFailure("an index is outside the list");
  return expectList(list).slice(Number(start), Number(end));
}

function range(count: bigint): bigint[] {
  if (count > MOST_ITERATIONS) throw new Unevaluable("a range has more than the limit of a million items");
  return Array.from({ length: Number(count) }, (_item, index) => BigInt(index));
}

function flatten(list: unknown, depth = 1n): unknown[] {
  if (depth < 0n) throw new ServerFailure("the depth of flatten() is negative");
  return expectList(list).flat(Number(depth));
}

function sortedByKeys(pairs: [key: unknown, item: unknown][]): unknown[] {
  return pairs.toSorted(([left], [right]) => compare(left, right)).map(([, item]) => item);
}

function merged(maps: unknown[]): Map<unknown, unknown> {
  const entries = maps.flatMap((map) => expectParsed(entriesOf(map), "map"));
  const result = new Map(entries);
  if (result.size < entries.length) throw new ServerFailure("it puts a key into a map twice");
  return result;
}

/** Says for each of `items` whether `list` has it. */
function memberships(list: unknown, items: unknown): boolean[] {
  const members = new Set(expectList(list).map((member) => identityOf(member)));
  return expectList(items).map((item) => members.has(identityOf(item)));
}

function contains(list: unknown, items: unknown): boolean {
  return memberships(list, items).every(Boolean);
}

function optionalItem(list: unknown, index: 0 | -1): Optional {
  return Optional.of(expectList(list).at(index));
}

export function indexInList(list: unknown[], wanted: unknown, isLast: boolean): bigint {
  const isWanted = (item: unknown): boolean => equals(known(item), wanted);
  return BigInt(isLast ? list.findLastIndex(isWanted) : list.findIndex(isWanted));
}

export const COLLECTION_FUNCTIONS = {
  equals,
  has,
  isIn,
  sum,
  pairs: (range: unknown) => entriesOf(range) ?? expectList(range).map((item, index) => [BigInt(index), item]),
  isSorted: (list: unknown) => expectList(list).every((item, i, all) => i === 0 || compare(all[i - 1], item) <= 0),
  sort: sorted,
  min: (list: unknown) => extreme(list, 0),
  max: (list: unknown) => extreme(list, -1),
  first: (list: unknown) => optionalItem(list, 0),
  last: (list: unknown) => optionalItem(list, -1),
  distinct: (list: unknown) => [...new Map(expectList(list).map((item) => [identityOf(item), item])).values()],
  flatten,
  slice,
  reverse: (list: unknown) => expectList(list).toReversed(),
  includes: (within: unknown, wanted: unknown) =>
    Array.isArray(within) ? indexInList(within, wanted, false) >= 0n : equals(within, wanted),
  lists_range: range,
  // The loops that dialect.ts writes for `sortBy`, `transformMap` and `transformMapEntry` end in these.
  sortedByKeys,
  mapOfPairs: (pairs: [unknown, unknown][]) => new Map(pairs),
  merged,
  sets_contains: contains,
  sets_equivalent: (left: unknown, right: unknown) => contains(left, right) && contains(right, left),
  sets_intersects: (left: unknown, right: unknown) => memberships(left, right).some(Boolean),
};
