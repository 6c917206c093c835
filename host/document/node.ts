import type { Span } from "../model/records.ts";
import type { SourceText } from "../model/source-text.ts";
import { getOrSet } from "../util/once.ts";
import { isMap } from "../util/values.ts";

export type Key = string | number;

export interface SourceDocument {
  path: string;
  text: SourceText;
  value: unknown;
  /** A document that is embedded in a string has no bytes of its own. */
  at: Span | { holder: SourceNode; index: number };
}

/** Go folds the keys of JSON in this way. */
function folded(key: string): string {
  return key.toUpperCase().toLowerCase();
}

/** The paths are spelt out in the code, so there are few. */
const stepsByPath = new Map<string, { name: string; isList: boolean }[]>();

function stepsOf(path: string): { name: string; isList: boolean }[] {
  return getOrSet(stepsByPath, path, () =>
    path.split(".").map((step) => ({ name: folded(step.replace("[]", "")), isList: step.endsWith("[]") })),
  );
}

/** A node knows the keys that lead to it. One that is not written has the value undefined. */
export class SourceNode {
  constructor(
    readonly document: SourceDocument,
    readonly keys: Key[] = [],
    readonly value: unknown = keys.length === 0 ? document.value : undefined,
  ) {}

  get text(): string {
    return typeof this.value === "string" ? this.value : "";
  }

  get(key: Key): SourceNode {
    return new SourceNode(this.document, [...this.keys, key], childOf(this.value, key));
  }

  items(): SourceNode[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.get(index)) : [];
  }

  /** Follows a path such as `patches[].path`. Kustomize reads its fields in any letter case, and so does this. */
  select(path: string): SourceNode[] {
    let nodes: SourceNode[] = [this];
    for (const { name, isList } of stepsOf(path)) {
      const found: SourceNode[] = [];
      for (const node of nodes) {
        for (const key of isMap(node.value) ? Object.keys(node.value) : [])
          if (key.length === name.length && folded(key) === name) found.push(node.get(key));
      }
      nodes = isList ? found.flatMap((node) => node.items()) : found;
    }
    return nodes.filter(({ value }) => value !== null);
  }

  field(path: string): SourceNode {
    return this.select(path).at(-1) ?? new SourceNode(this.document, [...this.keys, path]);
  }
}

export function childOf(value: unknown, key: Key): unknown {
  const isThere = typeof value === "object" && value !== null && Object.hasOwn(value, key);
  return isThere ? (value as Record<Key, unknown>)[key] : undefined;
}

export function valueAtKeys(value: unknown, keys: Key[]): unknown {
  return keys.reduce(childOf, value);
}
