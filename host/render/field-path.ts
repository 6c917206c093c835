/** Follows a finding's path from a rendered object into a source, where list items may stand in another order. */

import { isDeepStrictEqual } from "node:util";
import { childOf, type Key, type SourceNode } from "../document/node.ts";
import { HIDDEN } from "../model/excerpt.ts";
import type { Field } from "../model/origin.ts";
import type { ObjectName } from "../model/records.ts";
import { keysOf } from "../util/json-pointer.ts";
import { isMap } from "../util/values.ts";

/** These fields tell the items of Kubernetes' lists apart. The first that an item has counts. */
const ITEM_KEYS = ["mountPath", "devicePath", "containerPort", "name", "groupName", "port", "ip", "topologyKey"];

export interface PathStep {
  key: Key;
  /** The rendered object has this there, if anything. */
  value: unknown;
  /** Only an item of a list has this. */
  listLength?: number;
}

export function fieldPathOf(object: unknown, pointer: string): PathStep[] {
  let value = object;
  return keysOf(pointer).map((key) => {
    const listLength = Array.isArray(value) ? value.length : undefined;
    value = childOf(value, key) ?? undefined;
    return { key: listLength === undefined ? key : Number(key), value, listLength };
  });
}

function itemKeyOf(item: unknown): string | undefined {
  return ITEM_KEYS.find((key) => childOf(item, key) !== undefined);
}

export function isSameItem(written: unknown, rendered: unknown): boolean {
  const key = itemKeyOf(rendered);
  return key ? childOf(written, key) === childOf(rendered, key) : isDeepStrictEqual(written, rendered);
}

function itemFor(list: SourceNode, { key, value, listLength }: PathStep): SourceNode | undefined {
  const items = list.items();
  const inPlace = items[key as number];
  if (inPlace && isSameItem(inPlace.value, value)) return inPlace;
  const moved = items.find((item) => isSameItem(item.value, value));
  return moved ?? (!itemKeyOf(value) && items.length === listLength ? inPlace : undefined);
}

/** Gives the deepest node on the path that is written, and how many steps lead to it. */
export function follow(from: SourceNode, fieldPath: PathStep[]): { node: SourceNode; depth: number } {
  let node = from;
  for (const [depth, step] of fieldPath.entries()) {
    const next = Array.isArray(node.value) ? itemFor(node, step) : node.get(step.key);
    if (next?.value === undefined) return { node, depth };
    node = next;
  }
  return { node, depth: fieldPath.length };
}

export function isObjectNamed(value: unknown, { kind, name }: Pick<ObjectName, "kind" | "name">): boolean {
  return isMap(value) && value.kind === kind && (childOf(value.metadata, "name") ?? "") === name;
}

/** A List counts as its items. */
export function objectsIn(document: SourceNode): SourceNode[] {
  const items = document.get("items");
  const isList = document.get("kind").text.endsWith("List") && Array.isArray(items.value);
  return isList ? items.items().flatMap(objectsIn) : [document];
}

/** Gives what a finding says and where, without what differs among renderings: the given names, and the order of items. */
export function sourceKeyOf(
  identity: string,
  { message, path, offset }: Field,
  fieldPath: PathStep[],
  names: string[],
): string {
  const general = (text: string): string =>
    names.reduce((rest, name) => (name ? rest.replaceAll(name, "") : rest), text);
  const keys = fieldPath.map(({ key, value, listLength }) =>
    listLength === undefined ? key : (childOf(value, itemKeyOf(value) ?? "") ?? key),
  );
  // Findings on different keys read the same once those are masked.
  return JSON.stringify([identity, keys, general(message), path.includes(HIDDEN) && offset]);
}
