import { keyToEntry, setText } from "../../document/building";
import { Node } from "../../document/node";
import { Source } from "../../document/source";
import { byteAt, DOT, MINUS, ZERO } from "../../text/ascii";
import { Cursor } from "./cursor";

/** YAML lets a reader stop looking for the colon after this many characters. */
const LONGEST_IMPLICIT_KEY: usize = 1024;

function isWholeNumber(key: Node): bool {
  for (let i = 0; i < key.dataSize; i++) {
    const byte = byteAt(key.data + i);
    if (byte == DOT || (byte | 0x20) == 0x65) return false;
  }
  return key.dataSize < 16 && !(byteAt(key.data) == MINUS && byteAt(key.data + 1) == ZERO);
}

/** This turns the scalar just read into an entry's key. As in kubectl, `on:` is the key "true". */
export function finishKey(cursor: Cursor, key: Node, isImplicit: bool = true): bool {
  if (isImplicit && cursor.position - key.start >= LONGEST_IMPLICIT_KEY) return cursor.unsure("a very long key");
  if (key.isString()) {
    if (key.dataSize == 2 && key.data == key.start && key.is("<<")) return cursor.unsure("a merge key");
  } else if (key.isBool()) {
    const word = Source.of(key.scalar);
    setText(key, word.start, <i32>(word.end - word.start));
  } else if (!key.isNumber() || !isWholeNumber(key) || key.data != key.start) {
    return cursor.unsure("a key that is null or an unusual number");
  }
  keyToEntry(key);
  return true;
}
