/** Every finding needs a JSON pointer, so each is written straight into a single string. */
import { SLASH } from "../text/ascii";
import { blankString, holdsUnit, putAscii, putText } from "../text/units";
import { Node } from "./node";

const TILDE = 0x7e;

/** This says whether the key's bytes in the source can be copied as they are. */
function hasPlainKey(node: Node): bool {
  if (!node.isWritten() || !node.parent!.isMap()) return false;
  for (let at = 0; at < node.keySize; at += 16) {
    const bytes = v128.load(node.keyData + at);
    const special = i8x16.bitmask(
      v128.or(i8x16.ge_u(bytes, i8x16.splat(<i8>TILDE)), i8x16.eq(bytes, i8x16.splat(<i8>SLASH))),
    );
    if (special != 0) return at + ctz(special) >= node.keySize;
  }
  return true;
}

function escapedKey(node: Node): string {
  const key = node.key;
  return holdsUnit(key, TILDE) || holdsUnit(key, SLASH) ? key.split("~").join("~0").split("/").join("~1") : key;
}

/** This gives a string with room for `tail` more characters after the pointer. */
function written(node: Node, tail: i32): string {
  const parent = node.parent;
  if (parent === null) return blankString(tail);
  const key: string | null = hasPlainKey(node) ? null : escapedKey(node);
  const length = key !== null ? key.length : node.keySize;
  const pointer = written(parent, tail + length + 1);
  const start = pointer.length - tail - length;
  putText(pointer, start - 1, "/");
  if (key !== null) putText(pointer, start, key);
  else putAscii(pointer, start, node.keyData, length);
  return pointer;
}

export function pointerOf(node: Node): string {
  return written(node, 0);
}
