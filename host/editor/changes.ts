/** Finds the written entries that a patch changes, and refuses where that would change other places too. */

import { isDeepStrictEqual } from "node:util";
import { valueAtKeys } from "../document/node.ts";
import { resolveTagged } from "../document/yaml/scalars.ts";
import { groupedBy } from "../util/lists.ts";
import { getOrSet } from "../util/once.ts";
import { Obstacle } from "./obstacle.ts";
import type { PatchOperation } from "./patch.ts";
import { type Member, Moved, membersOf } from "./serialize.ts";
import { isCollection, type SyntaxEntry, type SyntaxNode, withDescendants } from "./tree.ts";

/** Only the root has no entry and no parent. */
export interface NodeInTree {
  value: SyntaxNode;
  entry?: SyntaxEntry;
  parent?: NodeInTree;
}

/** Each happens within the collection `holder`. */
export type TreeChange = { holder: NodeInTree } & (
  | { kind: "add"; member: Member }
  | { kind: "replace"; entry: SyntaxEntry; value: unknown }
  | { kind: "rename"; entry: SyntaxEntry; name: string }
  | { kind: "remove"; entry: SyntaxEntry }
);

const MISFIT = "the rule's patch does not fit the way in which this is written";

function refuseShared({ sharedAs }: SyntaxNode): void {
  if (sharedAs !== undefined) throw new Obstacle(`other places share the value through the anchor &${sharedAs}`);
}

/** An alias may go, but not what one refers to. */
function refuseLoss({ key, value }: SyntaxEntry): void {
  for (const node of (key ? [key, value] : [value]).flatMap(withDescendants))
    if (node.kind !== "opaque") refuseShared(node);
}

function refuseTag({ tag }: SyntaxNode, value: unknown): void {
  const isKept = tag?.startsWith("tag:yaml.org,2002:") && typeof value !== "object";
  const read = isKept ? resolveTagged(String(value), tag as string) : undefined;
  if (tag !== undefined && (typeof read === "bigint" ? Number(read) : read) !== value)
    throw new Obstacle("the value has a tag, which the new one would not fit");
}

export class ChangeFinder {
  readonly #names = new Map<SyntaxNode, Map<string | undefined, SyntaxEntry[]>>();

  constructor(
    private readonly root: SyntaxNode,
    private readonly document: unknown,
  ) {}

  changesFor(operations: PatchOperation[]): TreeChange[] {
    const removed = operations.flatMap(({ op, path }) => (op === "remove" ? [path] : []));
    return operations.flatMap(({ op, path, from, value }) => {
      if (op === "remove") return [this.#removal(path)];
      if (from) return this.#move(from, path);
      const isInsertion = op === "add" && Array.isArray(valueAtKeys(this.document, path.slice(0, -1)));
      if (isInsertion && this.#find(path).entry) throw new Obstacle(MISFIT);
      return [this.#setting(path, removed[0] ? this.#markMoved(value, removed[0]) : value)];
    });
  }

  /** The entry is undefined where the last key is not written. */
  #find(path: string[]): { holder: NodeInTree; entry: SyntaxEntry | undefined } {
    let holder: NodeInTree = { value: this.root };
    for (let depth = 1; ; depth++) {
      refuseShared(holder.value);
      if (!isCollection(holder.value)) throw new Obstacle(MISFIT);
      const entry = this.#entryOf(holder.value, path[depth - 1] as string);
      if (!entry && valueAtKeys(this.document, path.slice(0, depth)) !== undefined)
        throw new Obstacle(holder.value.hasMergeKey ? "the value comes from a merge key, <<" : MISFIT);
      if (depth === path.length) return { holder, entry };
      if (!entry) throw new Obstacle(MISFIT);
      holder = { value: entry.value, entry, parent: holder };
    }
  }

  #entryOf(collection: SyntaxNode, key: string): SyntaxEntry | undefined {
    if (collection.kind === "list") return collection.entries[Number(key)];
    const names = getOrSet(this.#names, collection, () => groupedBy(collection.entries, ({ name }) => name));
    const [entry, repeat] = names.get(key) ?? [];
    if (repeat) throw new Obstacle(`the key ${JSON.stringify(key)} is repeated`);
    return entry;
  }

  #setting(path: string[], value: unknown): TreeChange {
    const { holder, entry } = this.#find(path);
    if (!entry) return { kind: "add", holder, member: [holder.value.kind === "map" ? path.at(-1) : undefined, value] };
    refuseShared(entry.value);
    refuseLoss(entry);
    refuseTag(entry.value, value);
    if (entry.lead === undefined || entry.value.kind === "opaque") throw new Obstacle(MISFIT);
    return { kind: "replace", holder, entry, value };
  }

  #removal(path: string[]): TreeChange & { kind: "remove" } {
    const { holder, entry } = this.#find(path);
    if (!entry) throw new Obstacle(MISFIT);
    refuseLoss(entry);
    return { kind: "remove", holder, entry };
  }

  #move(from: string[], to: string[]): TreeChange[] {
    const [source, target] = [this.#find(from), this.#find(to)];
    const { holder, entry } = source;
    if (entry?.key && holder.value === target.holder.value) {
      refuseShared(entry.key);
      const renaming: TreeChange = { kind: "rename", holder, entry, name: to.at(-1) as string };
      return target.entry ? [renaming, this.#removal(to)] : [renaming];
    }
    const removal = this.#removal(from);
    return [this.#setting(to, this.#moved(from)), removal];
  }

  #moved(from: string[]): Moved {
    const { holder, entry } = this.#removal(from);
    // An alias that is written out would no longer follow its anchor.
    for (const value of withDescendants(entry.value)) refuseShared(value);
    return new Moved(entry, !holder.value.isFlow, valueAtKeys(this.document, from));
  }

  /** A move into a map that is missing comes as the addition of that map, and a removal. */
  #markMoved(value: unknown, removed: string[]): unknown {
    const [[name, inner] = [], other] = membersOf(value);
    if (name === undefined || other) return value;
    const isMoved = name === removed.at(-1) && isDeepStrictEqual(inner, valueAtKeys(this.document, removed));
    return { [name]: isMoved ? this.#moved(removed) : this.#markMoved(inner, removed) };
  }
}
