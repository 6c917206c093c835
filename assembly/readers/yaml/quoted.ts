/** This file reads scalars in single or double quotes. */

import { fill, setQuotedText } from "../../document/building";
import { Node, NodeKind } from "../../document/node";
import { APOSTROPHE, BACKSLASH, byteAt, hexAt, QUOTE, TAB } from "../../text/ascii";
import { ByteBuffer } from "../../text/byte-buffer";
import { afterBreak, Cursor, isBlank, isBreak, nextOf, skipSpaces } from "./cursor";
import { addFold } from "./plain";

const ESCAPE_LETTERS = '0abtnvfre "\\N_LP';
const ESCAPE_VALUES = '\0\x07\b\t\n\v\f\r\x1b "\\\x85\xa0\u2028\u2029';

export function isQuote(byte: i32): bool {
  return byte == QUOTE || byte == APOSTROPHE;
}

/** This gives the next quote, escape or line break. */
function nextSpecial(from: usize, quote: i32): usize {
  return nextOf(from, quote, quote == QUOTE ? BACKSLASH : quote);
}

function isDoubledApostrophe(at: usize): bool {
  return byteAt(at) == APOSTROPHE && byteAt(at + 1) == APOSTROPHE;
}

/** This gives the quote that closes the one at `open`; `open` itself if that is not on this line. */
export function closingQuoteInLine(open: usize): usize {
  const quote = byteAt(open);
  for (let at = nextSpecial(open + 1, quote); !isBreak(byteAt(at)); at = nextSpecial(at + 2, quote)) {
    if (byteAt(at) == quote && !isDoubledApostrophe(at)) return at;
    if (isBreak(byteAt(at + 1))) break;
  }
  return open;
}

/** This reads from the opening quote to just past the closing one. */
export function readQuoted(cursor: Cursor, node: Node, parentIndent: i32): bool {
  const open = cursor.position;
  const quote = cursor.byte;
  let decoded: ByteBuffer | null = null;
  cursor.position++;
  while (true) {
    const from = cursor.position;
    const special = nextSpecial(from, quote);
    cursor.position = special;
    if (cursor.byte == quote && !isDoubledApostrophe(special)) {
      fill(node, NodeKind.String, open, ++cursor.position);
      setQuotedText(node, decoded, from, special);
      return true;
    }
    if (decoded === null) decoded = new ByteBuffer();
    if (!readSpecial(cursor, decoded, from, parentIndent)) return false;
  }
}

/** This adds the text since `from`, and what the escape or line break at the cursor stands for. */
function readSpecial(cursor: Cursor, decoded: ByteBuffer, from: usize, parentIndent: i32): bool {
  let end = cursor.position;
  if (isBreak(cursor.byte)) {
    while (end > from && isBlank(byteAt(end - 1))) end--;
    decoded.addRange(from, end);
    if (!continueOnNextLine(cursor, parentIndent)) return false;
    addFold(decoded, cursor.emptyLinesBefore);
    return true;
  }
  decoded.addRange(from, end);
  if (cursor.byte == APOSTROPHE) {
    decoded.addByte(APOSTROPHE);
    cursor.position += 2;
    return true;
  }
  if (!isBreak(byteAt(++cursor.position))) return readEscape(cursor, decoded);
  return (
    continueOnNextLine(cursor, parentIndent) &&
    (cursor.emptyLinesBefore == 0 || cursor.unsure("an empty line after a backslash"))
  );
}

function continueOnNextLine(cursor: Cursor, parentIndent: i32): bool {
  cursor.emptyLinesBefore = -1;
  while (isBreak(cursor.byte)) {
    const line = afterBreak(cursor.position);
    if (line >= cursor.end) return cursor.unsure("a quote that is never closed");
    cursor.emptyLinesBefore++;
    cursor.lineStart = line;
    cursor.position = skipSpaces(line);
  }
  return (
    (cursor.byte != TAB && cursor.column > max(parentIndent, 0)) || cursor.unsure("unexpected indentation in quotes")
  );
}

function readEscape(cursor: Cursor, decoded: ByteBuffer): bool {
  const letter = String.fromCharCode(cursor.byte);
  const digits = letter == "x" ? 2 : letter == "u" ? 4 : letter == "U" ? 8 : 0;
  const code =
    digits > 0 ? hexAt(cursor.position + 1, digits) : ESCAPE_VALUES.charCodeAt(ESCAPE_LETTERS.indexOf(letter));
  if (code < 0 || code > 0x10ffff || (code & ~0x7ff) == 0xd800) return cursor.unsure("an unusual escape");
  decoded.addCodePoint(code);
  cursor.position += 1 + digits;
  return true;
}
