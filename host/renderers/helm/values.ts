/** Holds the values that a release's templates see, and knows who gave each. */

import { childOf, type Key, valueAtKeys } from "../../document/node.ts";
import { groupedBy } from "../../util/lists.ts";
import { once } from "../../util/once.ts";
import { isMap, type Settings, textAt } from "../../util/values.ts";
import { type Chart, subchartsByKey, VALUES_FILE } from "./chart.ts";
import type { DeployedRelease } from "./deployed.ts";

/** This is the word for an item of a list that has no name. */
export const ITEM = "#";

export interface ValueNode {
  keys: Key[];
  /** These are the keys as `wordFor` gives them. */
  words: string[];
  value: unknown;
}

/** An item of a list goes by its name, as it would in a map. Letter case and joiners differ between values and objects. */
export function wordFor(key: Key, value: unknown): string {
  const name = typeof key === "number" ? textAt(value, "name") : key;
  return name === undefined ? ITEM : name.toLowerCase().replace(/[-_]/g, "");
}

export function isScalar(value: unknown): boolean {
  return value !== undefined && typeof value !== "object";
}

/** Gives all nodes below a value, each before its children. */
export function nodesIn(value: unknown, keys: Key[] = [], words: string[] = []): ValueNode[] {
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(isMap(value) ? value : {});
  return entries.flatMap(([key, inner]) => {
    const node = { keys: [...keys, key], words: [...words, wordFor(key, inner)], value: inner };
    return [node, ...nodesIn(inner, node.keys, node.words)];
  });
}

export function overlaid(lower: unknown, upper: unknown): unknown {
  if (!isMap(lower) || !isMap(upper)) return upper === undefined ? lower : upper;
  const keys = Object.keys({ ...lower, ...upper });
  return Object.fromEntries(keys.map((key) => [key, overlaid(childOf(lower, key), childOf(upper, key))]));
}

/** Gives a copy with another value at the keys. */
export function withValueAt(tree: unknown, [key, ...rest]: Key[], value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValueAt(childOf(tree, key), rest, value);
  return Array.isArray(tree) ? tree.with(Number(key), inner) : { ...(isMap(tree) && tree), [key]: inner };
}

/** A library's templates run on the values of the chart that includes them, and often lay its defaults beneath. */
export async function defaultsOf(chart: Chart, replacement?: Settings): Promise<unknown> {
  let defaults: unknown = {};
  for (const [key, subchart] of subchartsByKey(chart)) {
    const inner = await defaultsOf(subchart);
    defaults = overlaid(defaults, subchart.isLibrary ? inner : { [key]: inner });
  }
  return overlaid(defaults, replacement ?? (await chart.parse(VALUES_FILE)));
}

export class ReleaseValues {
  readonly merged: unknown;
  readonly nodes = once(() => nodesIn(this.merged));
  readonly #scalars = once(() => groupedBy(this.nodes(), ({ value }) => (isScalar(value) ? String(value) : undefined)));
  readonly #named = once(() => groupedBy(this.nodes(), ({ keys }) => keys.at(-1)));
  /** These texts are templates themselves, or hold lines of YAML. */
  readonly texts = once(() => this.nodes().filter(({ value }) => typeof value === "string" && /\{\{|\n/.test(value)));

  constructor(
    readonly release: DeployedRelease,
    readonly defaults: unknown,
  ) {
    this.merged = overlaid(defaults, release.values);
  }

  printedAs(text: string): ValueNode[] {
    return this.#scalars().get(text) ?? [];
  }

  withKey(key: string): ValueNode[] {
    return this.#named().get(key) ?? [];
  }

  /** Gives undefined for what only the chart gives. */
  layerOf(keys: Key[]): "values" | "defaults" | undefined {
    if (valueAtKeys(this.release.values, keys) !== undefined) return "values";
    return valueAtKeys(this.release.defaults, keys) === undefined ? undefined : "defaults";
  }
}
