import { allocate } from "../memory/arena";
import { byteAt, isDigit, MINUS, ZERO } from "../text/ascii";
import { decimalValue } from "../text/decimal";
import { quote } from "../text/strings";
import { decodeUtf8, isAscii, spells } from "../text/units";
import { findEntry } from "./entries";
import { pointerOf } from "./pointer";

export const enum NodeKind {
  Missing,
  Null,
  False,
  True,
  Number,
  String,
  List,
  Map,
}

export const enum NodeFlag {
  /** The node is missing below a value of the wrong type, so nothing can be said about it. */
  Unreadable = 1,
  /** The map has a key that is not all ASCII. */
  WideKeys = 2,
  /** The map's `lookup` is a hash table. */
  Indexed = 4,
  /** The entry replaced an earlier one with the same key. */
  Repeated = 8,
  /** The node is `Repeated`, or has such a node below it. */
  HoldsRepeated = 16,
}

/**
 * A node is one value of a JSON or YAML document. Its text stays in the source until it is asked for.
 *
 * No read traps. A missing or mistyped field gives a node that answers false or empty and still knows its pointer, so
 * that a finding can be put on it. Null counts as absent.
 */
@unmanaged
export class Node {
  // The fields belong to the readers. Rules use the methods.
  kind: u8;
  flags: u8;
  keyWidth: u16;
  parent: Node | null;
  next: Node | null;
  /** This points to UTF-8 bytes, or for a missing node to a string. */
  keyData: usize;
  /** In a list, this is the index. */
  keySize: i32;
  /** This points to a scalar's UTF-8 bytes, or to a collection's first child. */
  data: usize;
  dataSize: i32;
  /** A map finds its entries through this: see entries.ts. */
  lookup: usize;
  /** These are addresses in the source. */
  keyStart: usize;
  start: usize;
  end: usize;

  static create(kind: NodeKind, start: usize): Node {
    const address = inline.always(allocate(offsetof<Node>()));
    v128.store(address, i32x4.splat(0));
    v128.store(address, i32x4.splat(0), 16);
    const node = changetype<Node>(address);
    node.kind = <u8>kind;
    node.keyStart = 0;
    node.start = start;
    node.end = start;
    return node;
  }

  /** This gives a node that is not there, and has no place. */
  static missing(): Node {
    return Node.create(NodeKind.Missing, 0);
  }

  exists(): bool {
    return this.kind > <u8>NodeKind.Null;
  }

  /** This says whether the document has it, if only as null. */
  isWritten(): bool {
    return this.kind != NodeKind.Missing;
  }

  isMap(): bool {
    return this.kind == NodeKind.Map;
  }

  isList(): bool {
    return this.kind == NodeKind.List;
  }

  isString(): bool {
    return this.kind == NodeKind.String;
  }

  isNumber(): bool {
    return this.kind == NodeKind.Number;
  }

  isBool(): bool {
    return this.isTrue() || this.isFalse();
  }

  isTrue(): bool {
    return this.kind == NodeKind.True;
  }

  isFalse(): bool {
    return this.kind == NodeKind.False;
  }

  /** An empty string, list or map counts, and so does an absent value. */
  isEmpty(): bool {
    return !this.exists() || (this.kind >= <u8>NodeKind.String && this.dataSize == 0);
  }

  /** This says whether this is the string `text`. Cheaper than comparing with `.text`. */
  is(text: string): bool {
    if (!this.isString() || this.dataSize < text.length) return false;
    if (!isAscii(text)) return this.text == text;
    return this.dataSize == text.length && spells(this.data, text, 0, text.length);
  }

  /** This gives the string, or "" for any other value. */
  get text(): string {
    return this.isString() ? decodeUtf8(this.data, this.dataSize) : "";
  }

  /** This gives a string, number or boolean as text; "" for any other value. */
  get scalar(): string {
    if (this.isBool()) return this.isTrue() ? "true" : "false";
    return this.isString() || this.isNumber() ? decodeUtf8(this.data, this.dataSize) : "";
  }

  /** This gives the value for a message: a quoted string, a number, `true`, `a list`, `null`. */
  get shown(): string {
    if (this.isString()) return quote(this.text);
    if (this.isList()) return "a list";
    if (this.isMap()) return "a map";
    return this.exists() ? this.scalar.substring(0, 40) : "null";
  }

  /** This gives the number, or NaN for any other value. NaN is neither above nor below anything. */
  get number(): f64 {
    if (!this.isNumber()) return NaN;
    const negative = byteAt(this.data) == MINUS;
    let value: f64 = 0;
    for (let i = negative ? 1 : 0; i < this.dataSize; i++) {
      const code = byteAt(this.data + i);
      if (!isDigit(code) || i > 14) return decimalValue(this.scalar);
      value = value * 10 + <f64>(code - ZERO);
    }
    return negative ? -value : value;
  }

  isInteger(): bool {
    const value = this.number;
    return value == floor(value) && abs(value) <= 9223372036854775808.0;
  }

  /** This gives the whole number, or `otherwise` for any other value. */
  integerOr(otherwise: i64): i64 {
    return this.isInteger() ? <i64>this.number : otherwise;
  }

  /** This gives the number of items of a list or entries of a map; 0 for any other value. */
  get size(): i32 {
    return this.kind >= <u8>NodeKind.List ? this.dataSize : 0;
  }

  get firstChild(): Node | null {
    return this.kind >= <u8>NodeKind.List ? changetype<Node | null>(this.data) : null;
  }

  /** This gives the field `key`, or a field up to four levels down. */
  get(key: string, second: string | null = null, third: string | null = null, fourth: string | null = null): Node {
    let node = this.field(key);
    if (second === null) return node;
    node = node.field(second);
    if (third === null) return node;
    node = node.field(third);
    return fourth === null ? node : node.field(fourth);
  }

  has(key: string): bool {
    const entry = this.isMap() ? findEntry(this, key) : null;
    return entry !== null && entry.exists();
  }

  /** This gives the item at `index`. It walks the list, so loop over `items()` instead. */
  at(index: i32): Node {
    for (let item = this.isList() ? this.firstChild : null; item !== null; item = item!.next) {
      if (item.keySize == index) return item;
    }
    return this.missingChild(index.toString(), NodeKind.List);
  }

  items(): Node[] {
    return this.children(NodeKind.List);
  }

  /** This gives the values of a map, each knowing its `key`. */
  entries(): Node[] {
    return this.children(NodeKind.Map);
  }

  strings(): string[] {
    const strings: string[] = [];
    for (let item = this.isList() ? this.firstChild : null; item !== null; item = item!.next) {
      if (item.isString()) strings.push(item.text);
    }
    return strings;
  }

  /** This says whether this is a list that holds the string `text`. */
  includes(text: string): bool {
    for (let item = this.isList() ? this.firstChild : null; item !== null; item = item!.next) {
      if (item.is(text)) return true;
    }
    return false;
  }

  /** This gives the first map of a list whose field `key` is the string `text`. */
  itemWith(key: string, text: string): Node | null {
    for (let item = this.isList() ? this.firstChild : null; item !== null; item = item!.next) {
      const field = item.isMap() ? findEntry(item, key) : null;
      if (field !== null && field.is(text)) return item;
    }
    return null;
  }

  /** This gives the node itself if it exists, else `other`. */
  or(other: Node): Node {
    return this.exists() ? this : other;
  }

  /** This gives the key in the parent map, or the index in the parent list. */
  get key(): string {
    const parent = this.parent;
    if (parent === null) return "";
    if (this.kind == NodeKind.Missing) return changetype<string>(this.keyData);
    return parent.isList() ? this.keySize.toString() : decodeUtf8(this.keyData, this.keySize);
  }

  /** This gives the JSON pointer from the root of the object. */
  get pointer(): string {
    return pointerOf(this);
  }

  /** This says whether this is `ancestor` or lies below it. */
  isWithin(ancestor: Node): bool {
    for (let node: Node | null = this; node !== null; node = node.parent) {
      if (node === ancestor) return true;
    }
    return false;
  }

  /** This cuts the node loose from what holds it, so that pointers start here. */
  asRoot(): Node {
    this.parent = null;
    return this;
  }

  hasFlag(flag: NodeFlag): bool {
    return (this.flags & flag) != 0;
  }

  setFlag(flag: NodeFlag): void {
    this.flags |= <u8>flag;
  }

  private field(key: string): Node {
    const entry = this.isMap() ? inline.always(findEntry(this, key)) : null;
    return entry !== null ? entry : inline.always(this.missingChild(key, NodeKind.Map));
  }

  private missingChild(key: string, expected: NodeKind): Node {
    const child = Node.missing();
    child.parent = this;
    child.keyData = changetype<usize>(key);
    if (this.exists() ? this.kind != expected : this.hasFlag(NodeFlag.Unreadable)) child.setFlag(NodeFlag.Unreadable);
    return child;
  }

  private children(expected: NodeKind): Node[] {
    if (this.kind != expected) return [];
    const children = new Array<Node>(this.dataSize);
    let index = 0;
    for (let child = this.firstChild; child !== null; child = child!.next) children[index++] = child;
    return children;
  }
}
