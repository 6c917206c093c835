/** In a rule's JSON Patch, every path refers to the object as it is before the first operation. */
import { valueAtKeys } from "../document/node.ts";
import { keysOf } from "../util/json-pointer.ts";
import { remembering } from "../util/once.ts";
import { Obstacle } from "./obstacle.ts";

export interface PatchOperation {
  op: "add" | "replace" | "remove" | "move";
  path: string[];
  from?: string[];
  value?: unknown;
}

/** Many findings have the same patch, so nothing may change what this gives. */
const parsed = remembering((patch: string): PatchOperation[] => {
  const written: { op: PatchOperation["op"]; path: string; from?: string; value?: unknown }[] = JSON.parse(patch);
  return written.map(({ op, path, from, value }) => {
    if (!["add", "replace", "remove", "move"].includes(op) || path === "" || from === "")
      throw new Obstacle("the rule's patch does more than set, move or remove a field");
    return { op, path: keysOf(path), from: from ? keysOf(from) : undefined, value };
  });
});

/** `root` leads from the document to the object. */
export function operationsOf(patch: string, root: string[]): PatchOperation[] {
  if (root.length === 0) return parsed(patch);
  return parsed(patch).map((each) => ({
    ...each,
    path: [...root, ...each.path],
    from: each.from && [...root, ...each.from],
  }));
}

const REMOVED = Symbol("removed");

export function patched(document: unknown, operations: PatchOperation[]): unknown {
  // Only the collections on the way to a change are copied.
  const copies = new Set<unknown>();
  const copyOf = (value: unknown): Record<string, unknown> => {
    const copy = copies.has(value) ? value : Array.isArray(value) ? [...value] : { ...(value as object) };
    copies.add(copy);
    return copy as Record<string, unknown>;
  };
  const result = copyOf(document);
  const shortened = new Set<unknown[]>();
  const put = (path: string[], value: unknown): void => {
    const holder = path.slice(0, -1).reduce((outer, key) => (outer[key] = copyOf(outer[key])), result);
    const key = path.at(-1) as string;
    if (!Array.isArray(holder)) {
      if (value === REMOVED) delete holder[key];
      else Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
      return;
    }
    holder[key === "-" ? holder.length : Number(key)] = value;
    if (value === REMOVED) shortened.add(holder);
  };
  for (const { op, path, from, value } of operations) {
    put(path, op === "remove" ? REMOVED : from ? valueAtKeys(document, from) : value);
    if (from) put(from, REMOVED);
  }
  for (const list of shortened) {
    const kept = list.filter((item) => item !== REMOVED);
    list.length = 0;
    for (const item of kept) list.push(item);
  }
  return result;
}

function prefixesOf(path: string[]): string[] {
  let prefix = "";
  return path.map((key) => (prefix += `${key.length}:${key}`));
}

/** Two patches collide if one changes a value that holds, or is, the other's. */
export class ClaimedPaths {
  readonly #taken = new Set<string>();
  readonly #above = new Set<string>();

  /** Takes nothing, and gives false, if the operations collide with earlier ones. */
  take(operations: PatchOperation[]): boolean {
    const chains = operations
      // Items can be appended side by side, but the same one only once.
      .flatMap(({ path, from, value }) => {
        const target = path.at(-1) === "-" ? path.with(-1, `-${JSON.stringify(value)}`) : path;
        return from ? [target, from] : [target];
      })
      .map(prefixesOf);
    const collides = (chain: string[]): boolean =>
      this.#above.has(chain.at(-1) as string) || chain.some((path) => this.#taken.has(path));
    if (chains.some(collides)) return false;
    for (const chain of chains) {
      this.#taken.add(chain.at(-1) as string);
      for (const path of chain) this.#above.add(path);
    }
    return true;
  }
}
