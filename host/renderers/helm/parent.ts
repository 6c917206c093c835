/** Finds the map or list among the user's values that stands for a field which is no scalar, or for a missing one's parent. */

import { childOf, type Key, valueAtKeys } from "../../document/node.ts";
import type { PathStep } from "../../render/field-path.ts";
import { groupedBy } from "../../util/lists.ts";
import { getOrSet } from "../../util/once.ts";
import { ANY } from "./actions.ts";
import { affinity, belongsElsewhere, commonTail, isContainerList, speaksOfPods, surroundingsOf } from "./likeness.ts";
import { type Match, matchOf, type Printed } from "./match.ts";
import { siteOf } from "./site.ts";
import { isScalar, nodesIn, wordFor } from "./values.ts";

/** So many of a map's scalars are traced. */
const MOST_VOTES = 60;

type Level = "container" | "pod" | "object" | undefined;

function levelOf(fieldPath: PathStep[]): Level {
  const value = fieldPath.at(-1)?.value;
  if (isContainerList(fieldPath.at(-2))) return "container";
  if (Array.isArray(childOf(value, "containers"))) return "pod";
  return fieldPath.length <= 1 || (childOf(value, "spec") && childOf(value, "metadata")) ? "object" : undefined;
}

function wordsOf(keys: Key[], { values }: Printed): string[] {
  return keys.map((key, at) => wordFor(key, valueAtKeys(values.merged, keys.slice(0, at + 1))));
}

/** The template prints a value of a like name there, as in `resources: {{ toYaml .Values.resources }}`. */
function printedWhole(printed: Printed, fieldPath: PathStep[]): Key[] | undefined {
  const { chart, template, object, values } = printed;
  const { direct, nodes } = siteOf(chart, template, object, fieldPath);
  const field = fieldPath.map(({ key, value }) => wordFor(key, value));
  const rest = fieldPath.slice(nodes.length - 1).map(({ key }) => key);
  if (nodes.length === 0 || rest.some(Number.isInteger)) return undefined;
  const [keys, second] = direct
    .flatMap((path) =>
      rest.length > 0
        ? [
            [...path, ...rest],
            [...path, ...rest.slice(1)],
          ]
        : [path],
    )
    .filter((keys) => !keys.includes(ANY) && values.layerOf(keys) && !isScalar(valueAtKeys(values.merged, keys)))
    .filter((keys) => commonTail(field, wordsOf(keys, printed)) >= Math.max(1, rest.length));
  return second ? undefined : keys;
}

type Vote = { match: Match; levels: number };

/** A container has many findings, and each leads to a vote on it. */
const votesByObject = new WeakMap<Printed, Map<string, Vote[]>>();

function matchesBelow(printed: Printed, fieldPath: PathStep[]): Vote[] {
  const top = fieldPath.at(-1)?.value;
  const leaves = nodesIn(top).filter(({ value }) => isScalar(value));
  // The shallowest say most about the map itself.
  const chosen = leaves.sort((a, b) => a.keys.length - b.keys.length).slice(0, MOST_VOTES);
  return chosen.flatMap(({ keys }) => {
    const steps = keys.map((key, at) => {
      const parent = valueAtKeys(top, keys.slice(0, at));
      return { key, value: childOf(parent, key), listLength: Array.isArray(parent) ? parent.length : undefined };
    });
    const parts = keys.at(-1) === "image" ? (["name", "tag"] as const) : (["name"] as const);
    const matches = parts.flatMap((part) => matchOf(printed, [...fieldPath, ...steps], part) ?? []);
    return matches.map((match) => ({ match, levels: keys.length }));
  });
}

/** Each scalar below the field votes for the keys that lie as far above its own value. */
function voted(printed: Printed, fieldPath: PathStep[], isWanted: boolean): Key[] | undefined {
  const { values, template, object, all } = printed;
  const level = levelOf(fieldPath);
  const known = getOrSet(votesByObject, printed, () => new Map<string, Vote[]>());
  const matches = getOrSet(known, JSON.stringify(fieldPath.map(({ key }) => key)), () =>
    matchesBelow(printed, fieldPath),
  );
  if (matches.length === 0) return undefined;
  const votes = matches.map(({ match, levels }) => match.above?.(levels)).filter((keys) => keys !== undefined);
  const around = surroundingsOf(object, all, fieldPath);
  const isFirst = fieldPath.at(-2)?.key === "containers" && fieldPath.at(-1)?.key === 0;
  const ranked = [...groupedBy(votes, (keys) => JSON.stringify(keys)).values()].flatMap((group) => {
    const keys = group[0] as Key[];
    const words = wordsOf(keys, printed).slice(template.scope.length);
    if (keys.length === 0 || keys[0] === "global" || !values.layerOf(keys)) return [];
    // A subchart's own values are those of its main container.
    if (words.length === 0) return isFirst || level === "pod" ? [{ keys, weight: 0 }] : [];
    const own = affinity(
      level === "container" && !isFirst ? { ...around, objectNames: new Set() } : around,
      words.slice(-2),
    );
    const isPlain =
      level === "container" || level === "pod"
        ? (own > 0 || speaksOfPods(words, level)) && !belongsElsewhere(around, words)
        : own > 0 || commonTail(around.words, words) > 0 || group.length > 1;
    return isPlain ? [{ keys, weight: own * MOST_VOTES + group.length }] : [];
  });
  const [best] = ranked.sort((a, b) => b.weight - a.weight);
  if (best || level || !isWanted) return best?.keys;
  // A chart may build a map of its own around one value, as a hostPath volume around a path.
  const [only, second] = matches.filter(({ match }) => !match.isKey && values.layerOf(match.keys));
  return second ? undefined : only?.match.keys;
}

/** It never goes above the container or the pod, since what the user wrote there may be meant for another. */
export function parentOf(printed: Printed, fieldPath: PathStep[]): Match | undefined {
  const { values } = printed;
  const missingAt = fieldPath.findIndex(({ value }) => value === undefined);
  for (let depth = missingAt < 0 ? fieldPath.length : missingAt + 1; depth > 0; depth--) {
    const steps = fieldPath.slice(0, depth);
    const level = levelOf(steps);
    const found =
      printedWhole(printed, steps) ??
      (level === "object" ? undefined : voted(printed, steps, depth === fieldPath.length));
    if (found) {
      const keys = [...found];
      for (const { key } of fieldPath.slice(depth)) {
        if (typeof key === "number" || !values.layerOf([...keys, key])) break;
        keys.push(key);
      }
      return { keys, isKey: !isScalar(valueAtKeys(values.merged, keys)) };
    }
    if (level) break;
  }
  return undefined;
}
