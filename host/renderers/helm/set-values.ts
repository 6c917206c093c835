/** This sets values as Helm's --set, --set-string and --set-literal do. */

import type { Key } from "../../document/node.ts";
import { isMap, type Settings } from "../../util/values.ts";

type Typing = "typed" | "string" | "literal";

/** The first two limits are Helm's. It has none for lists in lists. */
const MAX_INDEX = 65536;
const MAX_DOTS = 30;
const MAX_KEYS = 100;

const INT64_LIMIT = 2n ** 63n;

function typed(text: string): unknown {
  if (/^(?:true|false)$/iu.test(text)) return text.length === "true".length;
  if (/^null$/iu.test(text)) return null;
  if (!/^(?:0|[1-9]\d{0,18}|[-+]0*\d{1,19})$/.test(text)) return text;
  const integer = BigInt(text);
  return -INT64_LIMIT <= integer && integer < INT64_LIMIT ? Number(integer) : text;
}

/** Helm drops what has an empty key. Plain assignment would take `__proto__` for the prototype. */
function put(map: Settings, key: string, value: unknown): void {
  if (key !== "") Object.defineProperty(map, key, { value, writable: true, enumerable: true, configurable: true });
}

/** After a comma, a part of a value is read as a key. So no message quotes even a key. */
function fail(message: string): never {
  throw new Error(message);
}

class Assignments {
  readonly assigned: Key[][] = [];
  private readonly text: string;
  private readonly typing: Typing;
  private readonly ownLists = new Set<unknown[]>();
  private position = 0;
  /** The text ended where more could have come. Helm then drops an item that it was about to add to a list. */
  private isCutShort = false;

  constructor(text: string, typing: Typing) {
    this.text = text;
    this.typing = typing;
  }

  applyTo(values: Settings): void {
    while (this.position < this.text.length) this.setInMap(values, [], 0);
  }

  private setInMap(map: Settings, parents: Key[], dots: number): void {
    const [key, stop] = this.until(this.typing === "literal" ? "=[." : "=[.,");
    const keys = [...parents, key];
    const exists = Object.hasOwn(map, key);
    if (stop === undefined && key === "") this.isCutShort = true;
    else if (stop === "=") put(map, key, this.value(keys));
    else if (stop === "[") {
      const index = this.index();
      if (index === undefined) return;
      const list = exists ? map[key] : [];
      if (!Array.isArray(list)) fail("an index follows a key whose value is no list");
      put(map, key, this.setInList(list, index, keys, dots));
    } else if (stop === ".") {
      if (dots >= MAX_DOTS) fail(`a key is nested more than ${MAX_DOTS} deep`);
      const inner = exists ? map[key] : {};
      if (!isMap(inner)) fail("a dot follows a key whose value is no map");
      const before = this.assigned.length;
      this.setInMap(inner, keys, dots + 1);
      if (this.assigned.length > before || Object.keys(inner).length > 0) put(map, key, inner);
      else if (!this.isCutShort) fail("a key is empty");
    } else fail("a key has no value; a comma in a value needs a backslash before it");
  }

  private setInList(list: unknown[], index: number, parents: Key[], dots: number): unknown[] {
    if (parents.length >= MAX_KEYS) fail(`a key is nested more than ${MAX_KEYS} deep`);
    const keys = [...parents, index];
    const [extra, stop] = this.until("=[.");
    if (extra !== "") fail("an index is followed by neither a dot, an index nor an equals sign");
    if (stop === "=") {
      const value = this.value(keys);
      this.isCutShort = false;
      return this.withItem(list, index, value);
    }
    let item = list[index];
    if (stop === "[") {
      const inner = this.index();
      if (inner === undefined) return list;
      item ??= [];
      if (!Array.isArray(item)) fail("an index follows an item that is no list");
      item = this.setInList(item, inner, keys, dots);
    } else if (stop === ".") {
      const inner = isMap(item) ? item : {};
      if (index < list.length) list[index] = inner;
      this.setInMap(inner, keys, dots);
      item = inner;
    } else this.isCutShort = true;
    return this.isCutShort ? list : this.withItem(list, index, item);
  }

  /** A list that grows is copied, as in Go, so whatever else holds the old one does not see the change. */
  private withItem(list: unknown[], index: number, item: unknown): unknown[] {
    if (index > MAX_INDEX) fail(`an index is greater than ${MAX_INDEX}`);
    let result = list;
    if (index >= list.length && !this.ownLists.has(list)) {
      result = [...list];
      this.ownLists.add(result);
    }
    while (result.length < index) result.push(null);
    result[index] = item;
    return result;
  }

  /** Helm passes over an index that lacks its closing bracket, and so over the rest of the text. */
  private index(): number | undefined {
    const [digits, stop] = this.until("]");
    this.isCutShort = stop === undefined;
    if (this.isCutShort) return undefined;
    if (!/^(?:\+?\d+|-0+)$/.test(digits)) fail("an index is negative or no number");
    return Math.abs(Number(digits));
  }

  private value(keys: Key[]): unknown {
    if (!keys.includes("")) this.assigned.push(keys);
    if (this.typing === "literal") return this.until("")[0];
    const scalar = (text: string): unknown => (this.typing === "typed" ? typed(text) : text);
    this.isCutShort = this.position === this.text.length;
    if (!this.skip("{")) return scalar(this.until(",")[0]);
    const items: unknown[] = [];
    for (let stop: string | undefined; stop !== "}"; ) {
      let item: string;
      [item, stop] = this.until(",}");
      if (stop === undefined) fail("a list lacks its closing brace");
      items.push(scalar(item));
    }
    this.skip(",");
    return items;
  }

  private skip(character: string): boolean {
    const isThere = this.text[this.position] === character;
    if (isThere) this.position++;
    return isThere;
  }

  /** This reads through the first of `stops` that is not escaped. There is no stop at the end of the text. */
  private until(stops: string): [text: string, stop: string | undefined] {
    let read = "";
    while (this.position < this.text.length) {
      const character = this.text.charAt(this.position++);
      if (stops.includes(character)) return [read, character];
      read += character === "\\" && this.typing !== "literal" ? this.text.charAt(this.position++) : character;
    }
    return [read, undefined];
  }
}

/** This changes `values` in place, and gives the keys of each value that it set. An error quotes none of the text. */
export function setValues(values: Settings, assignment: string, as: Typing): Key[][] {
  const assignments = new Assignments(assignment, as);
  assignments.applyTo(values);
  return assignments.assigned;
}
