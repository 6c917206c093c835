/** This file reads scalars without quotes. */

import { fill, setText } from "../../document/building";
import { Node, NodeKind } from "../../document/node";
import {
  byteAt,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DOT,
  HASH,
  isAlphanumeric,
  isWhitespace,
  MINUS,
  NEWLINE,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUESTION,
  SLASH,
  SPACE,
} from "../../text/ascii";
import { ByteBuffer } from "../../text/byte-buffer";
import { Cursor, isBlank, isBreak, nextOf } from "./cursor";
import { resolvePlain } from "./resolve";

const INDICATORS = ",[]{}#&*!|>'\"%@`";
const NOT_PLAIN = "an anchor, alias, tag or misplaced indicator";

export function startsPlain(at: usize): bool {
  const byte = byteAt(at);
  if (inline.always(isAlphanumeric(byte)) || byte == SLASH) return true;
  if (byte == MINUS || byte == QUESTION || byte == COLON) return !isWhitespace(byteAt(at + 1));
  // Three dots may end the document.
  if (byte == DOT) return byteAt(at + 1) != DOT || byteAt(at + 2) != DOT || !isWhitespace(byteAt(at + 3));
  for (let i = 0; i < INDICATORS.length; i++) {
    if (INDICATORS.charCodeAt(i) == byte) return false;
  }
  return !isWhitespace(byte);
}

/** Plain text stops on its line at the break, a comment, or the colon after a key. */
export function plainEnd(from: usize): usize {
  let at = from - 1;
  while (true) {
    at = inline.always(nextOf(at + 1, COLON, HASH));
    const byte = byteAt(at);
    if (byte == COLON ? isWhitespace(byteAt(at + 1)) : byte != HASH || isBlank(byteAt(at - 1))) return at;
  }
}

function withoutTrailingBlanks(end: usize): usize {
  let at = end;
  while (inline.always(isBlank(byteAt(at - 1)))) at--;
  return at;
}

function take(cursor: Cursor, node: Node, stop: usize): bool {
  fill(node, NodeKind.String, cursor.position, withoutTrailingBlanks(stop));
  if (!resolvePlain(node)) return cursor.unsure("an unusual number");
  cursor.position = node.end;
  return true;
}

/** This reads a scalar that ends on its line. */
export function readPlainLine(cursor: Cursor, node: Node): bool {
  return startsPlain(cursor.position) ? take(cursor, node, plainEnd(cursor.position)) : cursor.unsure(NOT_PLAIN);
}

/** A value in a block goes on over any lines that are indented further than its parent. */
export function readPlain(cursor: Cursor, node: Node, parentIndent: i32): bool {
  if (!readPlainLine(cursor, node) || !cursor.nextLine()) return false;
  if (cursor.indent <= parentIndent || cursor.followsComment) return true;
  const folded = new ByteBuffer();
  folded.addRange(node.start, node.end);
  while (cursor.indent > parentIndent && !cursor.followsComment) {
    if (cursor.isAt(COLON)) return cursor.unsure("unexpected indentation");
    addFold(folded, cursor.emptyLinesBefore);
    node.end = withoutTrailingBlanks(plainEnd(cursor.position));
    folded.addRange(cursor.position, node.end);
    cursor.position = node.end;
    if (!cursor.nextLine()) return false;
  }
  node.kind = <u8>NodeKind.String;
  setText(node, folded.start, folded.length);
  return true;
}

/** A line break within a scalar is a space, unless empty lines follow it. */
export function addFold(text: ByteBuffer, emptyLines: i32): void {
  if (emptyLines == 0) text.addByte(SPACE);
  else text.addRepeated(NEWLINE, emptyLines);
}

function isFlowIndicator(byte: i32): bool {
  return byte == COMMA || byte == OPEN_BRACKET || byte == CLOSE_BRACKET || byte == OPEN_BRACE || byte == CLOSE_BRACE;
}

/** A scalar in brackets that goes on over lines is left to the other reader, by the caller's next step. */
export function readFlowPlain(cursor: Cursor, node: Node): bool {
  const start = cursor.position;
  if (!startsPlain(start) || cursor.byte == COLON) return cursor.unsure(NOT_PLAIN);
  let at = start;
  while (true) {
    const byte = byteAt(at);
    const following = byteAt(at + 1);
    // kubectl's reader and the YAML standard part ways over these.
    if (byte == QUESTION || ((byte == COLON || (byte == MINUS && at == start)) && isFlowIndicator(following))) {
      return cursor.unsure("an indicator within a scalar in brackets");
    }
    const isEnd = byte == COLON ? isWhitespace(following) : byte == HASH ? isBlank(byteAt(at - 1)) : isBreak(byte);
    if (isEnd || isFlowIndicator(byte)) return take(cursor, node, at);
    at++;
  }
}
