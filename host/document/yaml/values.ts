/** Gives a parsed document kubectl's meaning: scalars, aliases and merge keys. */

import { type CST, isAlias, isMap, isScalar, type ParsedNode, type Scalar, type YAMLMap, type YAMLSeq } from "yaml";
import type { Span } from "../../model/records.ts";
import { MAX_DEPTH, NOT_A_KEY, TOO_DEEP, YamlError } from "./error.ts";
import { refuseTabIndent, scalarText } from "./scalar-text.ts";
import { keyText, resolvePlain, resolveTagged, type ScalarValue } from "./scalars.ts";

const LARGEST_EXPANSION = 64 * 2 ** 20;
const LARGEST_EXPANSION_FACTOR = 100;

/** An alias is the very value of its anchor, and so has the anchor's span. */
export interface YamlValue extends Span {
  /** This estimates its length with every alias written out. */
  size: number;
  depth: number;
  scalar?: ScalarValue;
  /** JSON spells this number or boolean otherwise. */
  isRespelt?: boolean;
  items?: YamlValue[];
  entries?: Map<string, MapEntry>;
}

interface MapEntry {
  key: YamlValue;
  value: YamlValue;
  /** That earlier entry is written with the same key. */
  replaces?: MapEntry;
}

export class ValueReader {
  /** An anchor maps to null while its own value is being read. */
  readonly #anchors = new Map<string, YamlValue | null>();
  #expansionLeft: number;

  constructor(private readonly text: string) {
    this.#expansionLeft = Math.min(LARGEST_EXPANSION, text.length * LARGEST_EXPANSION_FACTOR);
  }

  /** `near` places a value that is not written at all. `parentIndent` is that of the block map or list around it. */
  read(node: ParsedNode | null, near: number, parentIndent = -1): YamlValue {
    if (node === null) return { start: near, end: near, size: 1, depth: 0, scalar: null };
    const [start] = node.range;
    if (isAlias(node)) return this.#follow(node.source, start);
    if (node.anchor) this.#anchors.set(node.anchor, null);
    const { srcToken } = node;
    const indent = srcToken?.type === "block-map" || srcToken?.type === "block-seq" ? srcToken.indent : parentIndent;
    if (isScalar(node) && node.type === "PLAIN") refuseTabIndent(this.text, node, indent);
    const value = isScalar(node)
      ? this.#scalar(node)
      : isMap(node)
        ? this.#map(node, indent)
        : this.#list(node, indent);
    if (value.depth > MAX_DEPTH) throw new YamlError(TOO_DEEP, start);
    if (node.anchor && this.#anchors.get(node.anchor) === null) this.#anchors.set(node.anchor, value);
    return value;
  }

  #follow(name: string, offset: number): YamlValue {
    const value = this.#anchors.get(name);
    // The message does not name it, since it may be a password that starts with a star.
    if (value === undefined)
      throw new YamlError("no anchor has this alias's name; put text that starts with * in quotes", offset);
    if (value === null) throw new YamlError("this alias lies within its own anchor", offset);
    this.#expansionLeft -= value.size;
    if (this.#expansionLeft >= 0) return value;
    throw new YamlError("aliases expand the document past the limit of 100 times its size or 64 MiB", offset);
  }

  #scalar(node: Scalar.Parsed): YamlValue {
    const { tag, type, range } = node;
    const { text: source, end } = scalarText(this.text, node);
    const scalar = tag ? resolveTagged(source, tag) : type === "PLAIN" ? resolvePlain(source) : source;
    if (scalar === undefined) throw new YamlError("the value does not fit its tag", range[0]);
    const isRespelt = scalar !== null && String(scalar) !== source;
    return { start: range[0], end, size: source.length + 1, depth: 0, scalar, isRespelt };
  }

  #list({ items: nodes, range: [start], srcToken }: YAMLSeq.Parsed, indent: number): YamlValue {
    const items = nodes.map((node, index) => {
      const item = this.read(node, start, indent);
      const dash = srcToken?.items[index]?.start.find(({ type }) => type === "seq-item-ind");
      return dash && item.start === item.end ? { ...item, start: dash.offset, end: dash.offset + 1 } : item;
    });
    return { ...extent(start, items), items };
  }

  #refuseColonBelowKey({ start, key, sep }: CST.CollectionItem, isInBrackets: boolean): void {
    const colon = sep?.find(({ type }) => type === "map-value-ind");
    if (!colon || start.some(({ type }) => type === "explicit-key-ind")) return;
    // In a block, an anchor or a tag on the line above belongs to the map instead.
    const first = (isInBrackets && start.find(({ type }) => type === "anchor" || type === "tag")) || key;
    if (first && /[\n\r]/.test(this.text.slice(first.offset, colon.offset)))
      throw new YamlError("a key and its colon must be on one line", colon.offset);
  }

  #map({ items, flow, range: [start] }: YAMLMap.Parsed, indent: number): YamlValue {
    const entries = new Map<string, MapEntry>();
    // This leaves out the merged entries, since to override those is no mistake.
    const written = new Map<string, MapEntry>();
    for (const pair of items) {
      if (pair.srcToken) this.#refuseColonBelowKey(pair.srcToken, flow === true);
      const key = this.read(pair.key, start, indent);
      const value = this.read(pair.value, key.end, indent);
      if (isMergeKey(pair.key)) {
        merge(entries, value, isAlias(pair.value), key.start);
        continue;
      }
      const name = nameOf(key);
      const entry = { key, value, replaces: written.get(name) };
      written.set(name, entry);
      entries.delete(name);
      entries.set(name, entry);
    }
    const children = [...entries.values()].flatMap(({ key, value }) => [key, value]);
    return { ...extent(start, children), entries };
  }
}

function nameOf({ scalar, start }: YamlValue): string {
  if (scalar === undefined) throw new YamlError(NOT_A_KEY, start);
  if (scalar === null) throw new YamlError("a key cannot be null; put it in quotes", start);
  if (typeof scalar === "bigint" && scalar >= 2n ** 63n)
    throw new YamlError("this key is too large a number; put it in quotes", start);
  return keyText(scalar);
}

function extent(start: number, children: YamlValue[]): YamlValue {
  const size = children.reduce((sum, child) => sum + child.size, 2);
  return { start, end: start + 1, size, depth: children.reduce((most, child) => Math.max(most, child.depth), 0) + 1 };
}

export function isMergeKey(key: ParsedNode | null): boolean {
  return (
    isScalar(key) &&
    key.source === "<<" &&
    (key.tag ? key.tag.endsWith(":merge") || key.tag === "!" : key.type === "PLAIN")
  );
}

/** Unlike the YAML standard, kubectl lets merged keys replace those written before the `<<`. */
function merge(entries: Map<string, MapEntry>, merged: YamlValue, isAliased: boolean, offset: number): void {
  for (const source of (isAliased ? undefined : merged.items?.toReversed()) ?? [merged]) {
    if (!source.entries) throw new YamlError("<< takes a map or a list of maps", offset);
    for (const [name, entry] of source.entries) {
      // An anchor's repeated keys are reported where it stands.
      const replaces = entries.get(name)?.replaces ?? (isAliased ? undefined : entry.replaces);
      entries.set(name, { ...entry, replaces });
    }
  }
}
