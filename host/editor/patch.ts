/** JSON Patches as rules write them: every path refers to the object as it is before the first operation. */
import { keysOf } from "../util/json-pointer.ts";
import { Obstacle } from "./obstacle.ts";

export interface Operation {
  op: "add" | "replace" | "remove" | "move";
  path: string[];
  from?: string[];
  value?: unknown;
}

type Container = Record<string, unknown>;

/** `root` leads from the document to the object. */
export function operationsOf(patch: string, root: string[]): Operation[] {
  const written: { op: Operation["op"]; path: string; from?: string; value?: unknown }[] = JSON.parse(patch);
  return written.map(({ op, path, from, value }) => {
    if (!["add", "replace", "remove", "move"].includes(op) || path === "" || from === "")
      throw new Obstacle("the rule's patch does more than set, move or remove a field");
    return { op, path: [...root, ...keysOf(path)], from: from ? [...root, ...keysOf(from)] : undefined, value };
  });
}

export function valueAt(document: unknown, path: string[]): unknown {
  let value = document;
  for (const key of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Container)[key];
  }
  return value;
}

const REMOVED = Symbol("removed");

/** A copy of the document, as the operations mean it to be. */
export function patched(document: unknown, operations: Operation[]): unknown {
  const result = structuredClone(document);
  const shortened = new Set<unknown[]>();
  const put = (path: string[], value: unknown): void => {
    const [holder, key] = [valueAt(result, path.slice(0, -1)) as Container, path.at(-1) as string];
    if (!Array.isArray(holder)) {
      if (value === REMOVED) delete holder[key];
      else Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
      return;
    }
    holder[key === "-" ? holder.length : Number(key)] = value;
    if (value === REMOVED) shortened.add(holder);
  };
  for (const { op, path, from, value } of operations) {
    put(path, op === "remove" ? REMOVED : from ? valueAt(document, from) : value);
    if (from) put(from, REMOVED);
  }
  for (const list of shortened) {
    const kept = list.filter((item) => item !== REMOVED);
    list.length = 0;
    for (const item of kept) list.push(item);
  }
  return result;
}

/** The places that patches have taken. Two collide if one changes a value that holds, or is, the other's. */
export class Claims {
  readonly #taken = new Set<string>();
  readonly #above = new Set<string>();

  /** False, and nothing is taken, if they collide with earlier ones. */
  take(operations: Operation[]): boolean {
    const chains = operations
      // Items can be appended side by side, but the same one only once.
      .flatMap(({ path, from, value }) => {
        const place = path.at(-1) === "-" ? path.with(-1, `-${JSON.stringify(value)}`) : path;
        return from ? [place, from] : [place];
      })
      .map((path) => path.map((_, index) => JSON.stringify(path.slice(0, index + 1))));
    const collides = (chain: string[]): boolean =>
      this.#above.has(chain.at(-1) as string) || chain.some((place) => this.#taken.has(place));
    if (chains.some(collides)) return false;
    for (const chain of chains) {
      this.#taken.add(chain.at(-1) as string);
      for (const place of chain) this.#above.add(place);
    }
    return true;
  }
}
