/** Follows a finding's path from a rendered object into a source, where list items may stand in another order. */

import { isDeepStrictEqual } from "node:util";
import { isMap } from "../../config/settings.ts";
import { keysOf } from "../../json-pointer.ts";
import type { GuestFinding, ObjectName } from "../../runtime/checker.ts";
import { HIDDEN } from "./redact.ts";
import { childOf, type Key, type Spot } from "./spot.ts";

/** The fields that tell the items of Kubernetes' lists apart. The first that an item has counts. */
const ITEM_KEYS = ["mountPath", "devicePath", "containerPort", "name", "groupName", "port", "ip", "topologyKey"];

export interface Step {
  key: Key;
  /** What the rendered object has there, if anything. */
  value: unknown;
  /** Set for an item of a list. */
  listLength?: number;
}

export function trailOf(object: unknown, pointer: string): Step[] {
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

function itemFor(list: Spot, { key, value, listLength }: Step): Spot | undefined {
  const items = list.items();
  const inPlace = items[key as number];
  if (inPlace && isSameItem(inPlace.value, value)) return inPlace;
  const moved = items.find((item) => isSameItem(item.value, value));
  return moved ?? (!itemKeyOf(value) && items.length === listLength ? inPlace : undefined);
}

/** The deepest spot on the trail that is written, and how many steps lead to it. */
export function follow(from: Spot, trail: Step[]): { spot: Spot; depth: number } {
  let spot = from;
  for (const [depth, step] of trail.entries()) {
    const next = Array.isArray(spot.value) ? itemFor(spot, step) : spot.get(step.key);
    if (next?.value === undefined) return { spot, depth };
    spot = next;
  }
  return { spot, depth: trail.length };
}

/** Whether a value is the object of this name, as one item of a List is. */
export function isObjectNamed(value: unknown, { kind, name }: Pick<ObjectName, "kind" | "name">): boolean {
  return isMap(value) && value.kind === kind && (childOf(value.metadata, "name") ?? "") === name;
}

/** The objects of a document, which may be a List. */
export function objectsIn(document: Spot): Spot[] {
  return document.get("kind").text.endsWith("List") && Array.isArray(document.get("items").value)
    ? document.get("items").items().flatMap(objectsIn)
    : [document];
}

/** What a finding says and where, without what differs among renderings: the given names, and the order of items. */
export function faultOf(
  identity: string,
  { message, path, span }: GuestFinding,
  trail: Step[],
  names: string[],
): string {
  const general = (text: string): string =>
    names.reduce((rest, name) => (name ? rest.replaceAll(name, "") : rest), text);
  const keys = trail.map(({ key, value, listLength }) =>
    listLength === undefined ? key : (childOf(value, itemKeyOf(value) ?? "") ?? key),
  );
  // Findings on different keys read the same once those are masked.
  return JSON.stringify([identity, keys, general(message), path.includes(HIDDEN) && span.start]);
}
