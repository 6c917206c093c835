/** Says how much the keys of a value resemble the path of a field, and whether they name its container or another. */

import { childOf } from "../../document/node.ts";
import type { PathStep } from "../../render/field-path.ts";
import { getOrSet } from "../../util/once.ts";
import { isMap, isString, listAt, type Settings, valueAt } from "../../util/values.ts";
import { wordFor } from "./values.ts";

const CONTAINER_LISTS = ["containers", "initContainers", "ephemeralContainers"];
const CONTAINER_WORD = /^(?:init|extra|extrainit|default)?container(?:s|options|securitycontext)?$/;
const POD_WORD = /^(?:default)?pod(?:options|securitycontext)?$/;
const PART_LABEL = /(?:^|\/)(?:component|controller|service)$/;
/** Values and fields that differ in one of these are alike in all else. */
const CONTRASTS = [/^(?:liveness|readiness|startup)/, /^(?:limits|requests)$/, /^(?:add|drop)$/];
/** The user names the keys of these maps, so they say nothing of a field unless it lies in a like map. */
const NAMED_MAPS: [value: RegExp, field: RegExp][] = [
  [/env(?:s|vars)?$/, /^(?:env|data|stringdata)$/],
  [/annotations$/, /annotations$/],
  [/labels$/, /(?:labels|selector)$/],
];

export interface Surroundings {
  words: string[];
  /** These name the field's object, and the items that it lies in. */
  objectNames: Set<string>;
  itemNames: Set<string>;
  /** These name the other objects of its sort, and the other items of those lists. */
  otherObjects: Set<string>;
  otherItems: Set<string>;
  isInContainer: boolean;
}

/** A plain word is enough as the end of a longer one, as in podAnnotations or mountPath. */
export function commonTail(field: string[], value: string[]): number {
  const isAlike = (a = "", b = ""): boolean =>
    a === b || (Math.min(a.length, b.length) > 2 && (a.endsWith(b) || b.endsWith(a)));
  let count = 0;
  while (count < Math.min(field.length, value.length) && isAlike(field.at(-1 - count), value.at(-1 - count))) count++;
  return count;
}

export function isContainerList(step: PathStep | undefined): boolean {
  return CONTAINER_LISTS.includes(String(step?.key));
}

/** `shop-redis-master` goes by `master`, `redis-master` and its whole name, and by the part that its labels give. */
function namesOf(object: unknown): string[] {
  const pieces = String(valueAt(object, "metadata.name")).split("-");
  const labels = valueAt(object, "metadata.labels");
  const parts = Object.entries(isMap(labels) ? labels : {}).flatMap(([key, value]) =>
    PART_LABEL.test(key) ? value : [],
  );
  return [...pieces.map((_, at) => pieces.slice(at).join("")), ...parts]
    .filter(isString)
    .map((name) => wordFor(name, ""));
}

function sortOf(object: Settings): unknown {
  return (valueAt(object, "spec.template") ?? valueAt(object, "spec.jobTemplate")) ? "workload" : object.kind;
}

const namesBySort = new WeakMap<Settings[], Map<unknown, string[]>>();

export function surroundingsOf(object: Settings, all: Settings[], fieldPath: PathStep[]): Surroundings {
  const words = fieldPath.map(({ key, value }) => wordFor(key, value));
  const itemNames = new Set(words.filter((_, at) => fieldPath[at]?.listLength !== undefined));
  const objectNames = new Set(namesOf(object));
  const neighbours = fieldPath.flatMap((step, at) => {
    const parent = fieldPath[at - 1]?.value;
    return isContainerList(step)
      ? CONTAINER_LISTS.flatMap((list) => listAt(parent, list))
      : [step.value].filter(Array.isArray).flat();
  });
  const bySort = getOrSet(namesBySort, all, () => new Map());
  const sort = sortOf(object);
  const namesakes = getOrSet(bySort, sort, () => [
    ...new Set(all.filter((other) => sortOf(other) === sort).flatMap(namesOf)),
  ]);
  const others = (names: string[]) => new Set(names.filter((name) => !objectNames.has(name) && !itemNames.has(name)));
  return {
    words,
    objectNames,
    itemNames,
    otherObjects: others(namesakes),
    otherItems: others(neighbours.flatMap((item) => (childOf(item, "name") ? wordFor(0, item) : []))),
    isInContainer: fieldPath.slice(0, -1).some(isContainerList),
  };
}

/** Counts the keys that name the field's object or its items. */
export function affinity({ objectNames, itemNames }: Surroundings, words: string[]): number {
  return words.filter((word) => objectNames.has(word) || itemNames.has(word)).length;
}

/** Says whether the keys are plainly those of another object, item or level. */
export function belongsElsewhere(around: Surroundings, words: string[]): boolean {
  const has = (names: Set<string>): boolean => words.some((word) => names.has(word));
  const isFor = (level: RegExp): boolean => words.some((word) => level.test(word));
  const isOtherLevel = around.isInContainer ? isFor(POD_WORD) && !isFor(CONTAINER_WORD) : isFor(CONTAINER_WORD);
  // In containers.app, the key before the name says that it is one of a container.
  const namesOtherContainer = words.some(
    (word, at) => /containers$/.test(words[at - 1] ?? "") && around.otherItems.has(word),
  );
  const contrasts = (pattern: RegExp): boolean => {
    const [field, value] = [around.words, words].map((all) => all.flatMap((word) => pattern.exec(word) ?? [])[0]);
    return field !== undefined && value !== undefined && field !== value;
  };
  return (
    CONTRASTS.some(contrasts) ||
    NAMED_MAPS.some(
      ([value, field]) => value.test(words.at(-2) ?? "") && !around.words.some((word) => field.test(word)),
    ) ||
    (around.words.includes("securitycontext") && isOtherLevel) ||
    namesOtherContainer ||
    (has(around.otherItems) && !has(around.itemNames)) ||
    (has(around.otherObjects) && !has(around.objectNames))
  );
}

export function speaksOfPods(words: string[], level: "pod" | "container"): boolean {
  return words.some((word) => (level === "pod" ? POD_WORD : CONTAINER_WORD).test(word));
}
