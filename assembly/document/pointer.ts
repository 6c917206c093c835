/** JSON pointers. Every finding needs one, so each is written straight into a single string. */
import { byteAt, SLASH } from "../text/ascii";
import { Node } from "./node";

const TILDE = 0x7e;

/** Whether the key's bytes in the source can be copied as they are. */
function hasPlainKey(node: Node): bool {
  if (!node.isWritten() || !node.parent!.isMap()) return false;
  for (let i = 0; i < node.keySize; i++) {
    const byte = byteAt(node.keyData + i);
    if (byte >= TILDE || byte == SLASH) return false;
  }
  return true;
}

function escapedKey(node: Node): string {
  const key = node.key;
  for (let i = 0; i < key.length; i++) {
    if (key.charCodeAt(i) == TILDE || key.charCodeAt(i) == SLASH)
      return key.split("~").join("~0").split("/").join("~1");
  }
  return key;
}

/** Gives a string with room for `tail` more characters after the pointer. */
function written(node: Node, tail: i32): string {
  const parent = node.parent;
  if (parent === null) return changetype<string>(__new(tail << 1, idof<string>()));
  const key: string | null = hasPlainKey(node) ? null : escapedKey(node);
  const length = key !== null ? key.length : node.keySize;
  const pointer = written(parent, tail + length + 1);
  const start = changetype<usize>(pointer) + ((pointer.length - tail - length) << 1);
  store<u16>(start - 2, SLASH);
  for (let i = 0; i < length; i++)
    store<u16>(start + (i << 1), key !== null ? key.charCodeAt(i) : byteAt(node.keyData + i));
  return pointer;
}

export function pointerOf(node: Node): string {
  return written(node, 0);
}
