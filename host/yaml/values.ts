/** Gives a parsed document kubectl's meaning: scalars, aliases and merge keys. */
import { isAlias, isMap, isScalar, type ParsedNode, type Scalar as ScalarNode, type YAMLMap } from "yaml";
import { keyText, resolvePlain, resolveTagged, type Scalar } from "./scalars.ts";
import { MAX_DEPTH, TOO_DEEP, YamlError } from "./syntax.ts";

const LARGEST_EXPANSION = 64 * 2 ** 20;
const LARGEST_EXPANSION_FACTOR = 100;

/** A value and the place where it is written. An alias shares its anchor's. */
export interface Value {
  start: number;
  end: number;
  /** About how long it is with every alias written out. */
  size: number;
  depth: number;
  scalar?: Scalar;
  items?: Value[];
  entries?: Map<string, Entry>;
}

export interface Entry {
  key: Value;
  value: Value;
  /** The earlier entry that is written with the same key. */
  replaces?: Entry;
  isMerged?: boolean;
}

export class ValueReader {
  /** Null while the anchor's own value is being read. */
  readonly #anchors = new Map<string, Value | null>();
  #expansionLeft: number;

  constructor(private readonly text: string) {
    this.#expansionLeft = Math.min(LARGEST_EXPANSION, text.length * LARGEST_EXPANSION_FACTOR);
  }

  /** `near` places a value that is not written at all. */
  read(node: ParsedNode | null, near: number): Value {
    if (node === null) return { start: near, end: near, size: 1, depth: 0, scalar: null };
    const [start] = node.range;
    if (isAlias(node)) return this.#follow(node.source, start);
    if (node.anchor) this.#anchors.set(node.anchor, null);
    const value = isScalar(node) ? this.#scalar(node) : isMap(node) ? this.#map(node) : this.#list(node.items, start);
    if (value.depth > MAX_DEPTH) throw new YamlError(TOO_DEEP, start);
    if (node.anchor && this.#anchors.get(node.anchor) === null) this.#anchors.set(node.anchor, value);
    return value;
  }

  #follow(name: string, offset: number): Value {
    const value = this.#anchors.get(name);
    // Not named, since this may be a password that starts with a star.
    if (value === undefined)
      throw new YamlError("no anchor has this alias's name; put text that starts with * in quotes", offset);
    if (value === null) throw new YamlError("this alias lies within its own anchor", offset);
    this.#expansionLeft -= value.size;
    if (this.#expansionLeft >= 0) return value;
    throw new YamlError("aliases expand the document past the limit of 100 times its size or 64 MiB", offset);
  }

  #scalar(node: ScalarNode.Parsed): Value {
    const { source, tag, type, range } = node;
    const written = this.text.slice(range[0], range[1]);
    if (type === "QUOTE_DOUBLE" && /^(?:[^\\]|\\[^/])*?\\\//s.test(written.includes("\\/") ? written : "")) {
      throw new YamlError("kubectl does not know the escape \\/; write / by itself", range[0]);
    }
    const scalar = tag ? resolveTagged(source, tag) : type === "PLAIN" ? resolvePlain(source) : source;
    if (scalar === undefined) throw new YamlError("the value does not fit its tag", range[0]);
    return { start: range[0], end: range[0] + written.trimEnd().length, size: source.length + 1, depth: 0, scalar };
  }

  #list(nodes: ParsedNode[], start: number): Value {
    const items = nodes.map((item) => this.read(item, start));
    return { ...extent(start, items), items };
  }

  #map({ items, range: [start] }: YAMLMap.Parsed): Value {
    const entries = new Map<string, Entry>();
    for (const pair of items) {
      const key = this.read(pair.key, start);
      const value = this.read(pair.value, key.end);
      if (isMergeKey(pair.key)) {
        merge(entries, value, isAlias(pair.value), key.start);
        continue;
      }
      if (key.scalar === undefined || key.scalar === null) {
        throw new YamlError(`a key cannot be ${key.scalar === null ? "null" : "a map or a list"}`, key.start);
      }
      const name = keyText(key.scalar);
      const earlier = entries.get(name);
      entries.delete(name);
      entries.set(name, { key, value, replaces: earlier?.isMerged ? undefined : earlier });
    }
    return {
      ...extent(
        start,
        [...entries.values()].flatMap(({ key, value }) => [key, value]),
      ),
      entries,
    };
  }
}

function extent(start: number, children: Value[]): Value {
  const size = children.reduce((sum, child) => sum + child.size, 2);
  return { start, end: start + 1, size, depth: children.reduce((most, child) => Math.max(most, child.depth), 0) + 1 };
}

function isMergeKey(key: ParsedNode | null): boolean {
  return (
    isScalar(key) &&
    key.source === "<<" &&
    (key.tag ? key.tag.endsWith(":merge") || key.tag === "!" : key.type === "PLAIN")
  );
}

/** Unlike the YAML standard, kubectl lets merged keys replace those written before the `<<`. */
function merge(entries: Map<string, Entry>, merged: Value, isAliased: boolean, offset: number): void {
  for (const source of (isAliased ? undefined : merged.items?.toReversed()) ?? [merged]) {
    if (!source.entries) throw new YamlError("<< takes a map or a list of maps", offset);
    for (const [name, { key, value }] of source.entries) entries.set(name, { key, value, isMerged: true });
  }
}
