/** Finds the value that a chart copied into a deployer, as an app of apps does with each application's values. */

import { childOf, type Key, type SourceNode, valueAtKeys } from "../../document/node.ts";
import { nodeAt } from "../../render/derived.ts";
import type { Sources } from "../../render/sources.ts";
import { getOrSet } from "../../util/once.ts";

function isBranch(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** An app of apps asks about one large file for each finding of each application. */
const indexes = new WeakMap<SourceNode, Map<string, SourceNode[]>>();

/** Gives the maps and lists of a document that have this key, in the order in which they are written. */
function branchesWith(document: SourceNode, key: Key): SourceNode[] {
  const index = getOrSet(indexes, document, () => {
    const byKey = new Map<string, SourceNode[]>();
    const visit = (node: SourceNode): void => {
      const { value } = node;
      const keys = isBranch(value) ? Object.keys(value) : [];
      for (const own of keys) getOrSet(byKey, own, () => []).push(node);
      for (const own of keys) visit(node.get(Array.isArray(value) ? Number(own) : own));
    };
    visit(document);
    return byKey;
  });
  return index.get(String(key)) ?? [];
}

/** Counts the scalars that both have at the same keys, less those that only `written` has or that differ. */
function likeness(written: unknown, printed: unknown): number {
  if (!isBranch(written)) return written === printed ? 1 : -1;
  return Object.entries(written).reduce((sum: number, [key, inner]) => sum + likeness(inner, childOf(printed, key)), 0);
}

/**
 * `documents` are the values, with the stronger ones last. `keys` may lead on into a string that holds YAML.
 * The longest run of keys that the values have too decides, and among equals the map that is most like the output.
 */
export function copiedFrom(
  documents: SourceNode[],
  object: unknown,
  keys: Key[],
  sources: Sources,
): SourceNode | undefined {
  const printed = [object];
  for (const key of keys) {
    const holder = printed.at(-1);
    if (typeof holder === "string") printed[printed.length - 1] = sources.valueIn(holder);
    printed.push(childOf(printed.at(-1), key));
  }
  const wanted = printed.at(-1);
  if (wanted === undefined) return undefined;
  const name = valueAtKeys(object, ["metadata", "name"]);
  const isOfDeployer = ({ document, keys: own }: SourceNode): boolean =>
    own.some(
      (key, index) => key === name || valueAtKeys(document.value, [...own.slice(0, index + 1), "name"]) === name,
    );
  // One key alone says too little, unless it stands in the deployer's own entry.
  for (let start = 0; start < keys.length; start++) {
    const tail = keys.slice(start);
    const fits = (branch: SourceNode): boolean => {
      const value = valueAtKeys(branch.value, tail);
      return value !== undefined && likeness(value, wanted) > 0 && (tail.length > 1 || isOfDeployer(branch));
    };
    const score = (branch: SourceNode): number =>
      Number(isOfDeployer(branch)) * 2 ** 20 + likeness(branch.value, printed[start]);
    const branches = documents.toReversed().flatMap((document) => branchesWith(document, tail[0] as Key));
    const scored = branches.filter(fits).map((branch) => ({ branch, score: score(branch) }));
    const [best] = scored.sort((a, b) => b.score - a.score);
    if (best) return nodeAt(best.branch, tail);
  }
  return undefined;
}
