import { ByteBuffer } from "../text/byte-buffer";
import { Node, NodeFlag, NodeKind } from "./node";

export const MAX_DEPTH = 256;
export const TOO_DEEP = "nesting is deeper than the limit of 256 levels";
export const TOO_LARGE = "the input holds more values than fit in the limit of 3 GiB of memory";

/** This adds `child` to a list or map after `previous`, its last child so far. */
export function append(collection: Node, previous: Node | null, child: Node): void {
  if (previous === null) collection.data = changetype<usize>(child);
  else previous.next = child;
  if (collection.isList()) child.keySize = collection.dataSize;
  child.parent = collection;
  collection.dataSize++;
  collection.flags |= child.flags & <u8>NodeFlag.HoldsRepeated;
}

/** This makes the scalar `key` into the key of an entry that has no value yet, reusing its node. */
export function keyToEntry(key: Node): Node {
  key.keyData = key.data;
  key.keySize = key.dataSize;
  key.keyStart = key.start;
  key.keyWidth = <u16>min<usize>(key.end - key.start, u16.MAX_VALUE);
  key.kind = <u8>NodeKind.Null;
  key.data = 0;
  key.dataSize = 0;
  return key;
}

/** This gives `node` a value. A reader fills nodes in place, so that an entry takes only one. */
export function fill(node: Node, kind: NodeKind, start: usize, end: usize): void {
  node.kind = <u8>kind;
  node.start = start;
  node.end = end;
  node.data = kind >= NodeKind.List ? 0 : start;
  node.dataSize = kind >= NodeKind.List ? 0 : <i32>(end - start);
}

/** This sets a scalar's text where it differs from its source, as with quotes and escapes. */
export function setText(node: Node, text: usize, size: i32): void {
  node.data = text;
  node.dataSize = size;
}

/** This sets a quoted string's text: what was `decoded` before `from`, if it had escapes, then the source up to `close`. */
export function setQuotedText(node: Node, decoded: ByteBuffer | null, from: usize, close: usize): void {
  if (decoded === null) {
    setText(node, from, <i32>(close - from));
    return;
  }
  decoded.addRange(from, close);
  setText(node, decoded.start, decoded.length);
}
