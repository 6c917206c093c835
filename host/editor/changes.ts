/** Finds the written entries that a patch changes, and refuses where that would change other places too. */
import { isDeepStrictEqual } from "node:util";
import { resolveTagged } from "../document/yaml/scalars.ts";
import { Obstacle } from "./obstacle.ts";
import { type Operation, valueAt } from "./patch.ts";
import { type Member, Moved, membersOf } from "./spelling.ts";
import { type Entry, isCollection, valuesIn, type Written } from "./tree.ts";

/** A value, with the entry and the collection that hold it unless it is the root. */
export interface Slot {
  value: Written;
  entry?: Entry;
  parent?: Slot;
}

/** Each happens within the collection `holder`. */
export type Change = { holder: Slot } & (
  | { kind: "add"; member: Member }
  | { kind: "replace"; entry: Entry; value: unknown }
  | { kind: "rename"; entry: Entry; name: string }
  | { kind: "remove"; entry: Entry }
);

const MISFIT = "the rule's patch does not fit the way in which this is written";

function refuseShared({ sharedAs }: Written): void {
  if (sharedAs !== undefined) throw new Obstacle(`other places share the value through the anchor &${sharedAs}`);
}

/** An alias may go, but not what one refers to. */
function refuseLoss({ key, value }: Entry): void {
  for (const outer of key ? [key, value] : [value]) {
    for (const inner of valuesIn(outer)) {
      if (inner.kind !== "opaque") refuseShared(inner);
    }
  }
}

function refuseTag({ tag }: Written, value: unknown): void {
  const isKept = tag?.startsWith("tag:yaml.org,2002:") && typeof value !== "object";
  const read = isKept ? resolveTagged(String(value), tag as string) : undefined;
  if (tag !== undefined && (typeof read === "bigint" ? Number(read) : read) !== value)
    throw new Obstacle("the value has a tag, which the new one would not fit");
}

export class ChangeFinder {
  readonly #names = new Map<Written, Map<string | undefined, Entry | "repeated">>();

  constructor(
    private readonly root: Written,
    private readonly document: unknown,
  ) {}

  changesFor(operations: Operation[]): Change[] {
    const removed = operations.flatMap(({ op, path }) => (op === "remove" ? [path] : []));
    return operations.flatMap(({ op, path, from, value }) => {
      if (op === "remove") return [this.#removal(path)];
      if (from) return this.#move(from, path);
      const isInsertion = op === "add" && Array.isArray(valueAt(this.document, path.slice(0, -1)));
      if (isInsertion && this.#find(path).entry) throw new Obstacle(MISFIT);
      return [this.#setting(path, removed[0] ? this.#markMoved(value, removed[0]) : value)];
    });
  }

  /** The entry is undefined where the last key is not written. */
  #find(path: string[]): { holder: Slot; entry: Entry | undefined } {
    let holder: Slot = { value: this.root };
    for (let depth = 1; ; depth++) {
      refuseShared(holder.value);
      if (!isCollection(holder.value)) throw new Obstacle(MISFIT);
      const entry = this.#entryOf(holder.value, path[depth - 1] as string);
      if (!entry && valueAt(this.document, path.slice(0, depth)) !== undefined)
        throw new Obstacle(holder.value.hasMergeKey ? "the value comes from a merge key, <<" : MISFIT);
      if (depth === path.length) return { holder, entry };
      if (!entry) throw new Obstacle(MISFIT);
      holder = { value: entry.value, entry, parent: holder };
    }
  }

  #entryOf(collection: Written, key: string): Entry | undefined {
    if (collection.kind === "list") return collection.entries[Number(key)];
    let names = this.#names.get(collection);
    if (!names) {
      names = new Map();
      for (const entry of collection.entries) names.set(entry.name, names.has(entry.name) ? "repeated" : entry);
      this.#names.set(collection, names);
    }
    const entry = names.get(key);
    if (entry === "repeated") throw new Obstacle(`the key ${JSON.stringify(key)} is repeated`);
    return entry;
  }

  #setting(path: string[], value: unknown): Change {
    const { holder, entry } = this.#find(path);
    if (!entry) return { kind: "add", holder, member: [holder.value.kind === "map" ? path.at(-1) : undefined, value] };
    refuseShared(entry.value);
    refuseLoss(entry);
    refuseTag(entry.value, value);
    if (entry.lead === undefined || entry.value.kind === "opaque") throw new Obstacle(MISFIT);
    return { kind: "replace", holder, entry, value };
  }

  #removal(path: string[]): Change & { kind: "remove" } {
    const { holder, entry } = this.#find(path);
    if (!entry) throw new Obstacle(MISFIT);
    refuseLoss(entry);
    return { kind: "remove", holder, entry };
  }

  #move(from: string[], to: string[]): Change[] {
    const [source, target] = [this.#find(from), this.#find(to)];
    const { holder, entry } = source;
    if (entry?.key && holder.value === target.holder.value) {
      refuseShared(entry.key);
      const renaming: Change = { kind: "rename", holder, entry, name: to.at(-1) as string };
      return target.entry ? [renaming, this.#removal(to)] : [renaming];
    }
    const removal = this.#removal(from);
    return [this.#setting(to, this.#moved(from)), removal];
  }

  #moved(from: string[]): Moved {
    const { holder, entry } = this.#removal(from);
    // Written out, an alias would no longer follow its anchor.
    for (const value of valuesIn(entry.value)) refuseShared(value);
    return new Moved(entry, !holder.value.isFlow, valueAt(this.document, from));
  }

  /** A move into a map that is missing comes as the addition of that map, and a removal. */
  #markMoved(value: unknown, removed: string[]): unknown {
    const [[name, inner] = [], other] = membersOf(value);
    if (name === undefined || other) return value;
    const isMoved = name === removed.at(-1) && isDeepStrictEqual(inner, valueAt(this.document, removed));
    return { [name]: isMoved ? this.#moved(removed) : this.#markMoved(inner, removed) };
  }
}
