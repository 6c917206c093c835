/** This file reads block maps and lists. Each function leaves the cursor on the first line that is not its own. */

import { append, fill, MAX_DEPTH, TOO_DEEP, TOO_LARGE } from "../../document/building";
import { sealMap } from "../../document/entries";
import { Node, NodeKind } from "../../document/node";
import { isNearlyFull } from "../../memory/arena";
import { byteAt, COLON, GREATER, MINUS, OPEN_BRACE, OPEN_BRACKET, PIPE, QUESTION, TAB } from "../../text/ascii";
import { readBlockScalar } from "./block-scalar";
import { Cursor, END, skipBlanks, skipSpaces } from "./cursor";
import { readFlowCollection } from "./flow";
import { finishKey } from "./key";
import { plainEnd, readPlain, readPlainLine, startsPlain } from "./plain";
import { closingQuoteInLine, isQuote, readQuoted } from "./quoted";

/** This reads a whole document into `root`, which is null if the document is empty. */
export function readRoot(cursor: Cursor, root: Node): bool {
  if (!cursor.seekContent(cursor.position)) return false;
  if (cursor.indent == END) return true;
  const isCollection = cursor.isAt(MINUS) || startsFlow(cursor.byte) || startsEntry(cursor);
  if (!isCollection) return cursor.unsure("a document that is no map or list");
  return readValue(cursor, root, END, 0) && (cursor.indent == END || cursor.unsure("unexpected indentation"));
}

function startsFlow(byte: i32): bool {
  return byte == OPEN_BRACE || byte == OPEN_BRACKET;
}

function startsEntry(cursor: Cursor): bool {
  if (cursor.isAt(QUESTION)) return true;
  if (!isQuote(cursor.byte)) return startsPlain(cursor.position) && byteAt(plainEnd(cursor.position)) == COLON;
  const close = closingQuoteInLine(cursor.position);
  return close != cursor.position && byteAt(skipSpaces(close + 1)) == COLON;
}

/** This reads any value, at the start of a line or after `- `. */
function readValue(cursor: Cursor, node: Node, parentIndent: i32, depth: i32): bool {
  if (cursor.isAt(MINUS)) return readList(cursor, node, depth + 1);
  if (startsEntry(cursor)) return readMap(cursor, node, depth + 1);
  return readLeaf(cursor, node, parentIndent, depth);
}

/** A leaf may follow a key on its line, so it is anything but a block map or list. */
function readLeaf(cursor: Cursor, node: Node, parentIndent: i32, depth: i32): bool {
  const first = cursor.byte;
  if (isQuote(first)) return readQuoted(cursor, node, parentIndent) && cursor.nextLine();
  if (startsFlow(first)) return readFlowCollection(cursor, node, parentIndent, depth + 1) && cursor.nextLine();
  if (first == PIPE || first == GREATER) return readBlockScalar(cursor, node, parentIndent);
  return readPlain(cursor, node, parentIndent);
}

/** The indicator is `-`, or the `:` of an explicit key. */
function readAfterIndicator(cursor: Cursor, node: Node, indent: i32, depth: i32): bool {
  fill(node, NodeKind.Null, cursor.position, cursor.position + 1);
  cursor.position = skipSpaces(cursor.position + 1);
  if (cursor.byte == TAB) return cursor.unsure("a tab in the indentation");
  if (!cursor.isAtLineEnd()) return readValue(cursor, node, indent, depth);
  return cursor.nextLine() && (cursor.indent <= indent || readValue(cursor, node, indent, depth));
}

function readList(cursor: Cursor, list: Node, depth: i32): bool {
  if (depth > MAX_DEPTH) return cursor.refuse(TOO_DEEP);
  const indent = cursor.column;
  fill(list, NodeKind.List, cursor.position, cursor.position + 1);
  let previous: Node | null = null;
  do {
    if (isNearlyFull()) return cursor.refuse(TOO_LARGE);
    const item = Node.missing();
    if (!readAfterIndicator(cursor, item, indent, depth)) return false;
    append(list, previous, item);
    previous = item;
  } while (cursor.indent == indent && cursor.isAt(MINUS));
  return cursor.indent <= indent || cursor.unsure("unexpected indentation");
}

function readMap(cursor: Cursor, map: Node, depth: i32): bool {
  if (depth > MAX_DEPTH) return cursor.refuse(TOO_DEEP);
  const indent = cursor.column;
  fill(map, NodeKind.Map, cursor.position, cursor.position + 1);
  let previous: Node | null = null;
  do {
    if (isNearlyFull()) return cursor.refuse(TOO_LARGE);
    const entry = Node.missing();
    const isRead = cursor.isAt(QUESTION)
      ? readExplicitEntry(cursor, entry, indent, depth)
      : readEntry(cursor, entry, indent, depth);
    if (!isRead) return false;
    append(map, previous, entry);
    previous = entry;
  } while (cursor.indent == indent);
  sealMap(map);
  return cursor.indent < indent || cursor.unsure("unexpected indentation");
}

function readEntry(cursor: Cursor, entry: Node, indent: i32, depth: i32): bool {
  const line = cursor.lineStart;
  const isRead = isQuote(cursor.byte) ? readQuoted(cursor, entry, indent) : readPlainLine(cursor, entry);
  if (!isRead) return false;
  if (cursor.byte != COLON) cursor.position = skipSpaces(cursor.position);
  if (!cursor.isAt(COLON) || cursor.lineStart != line) return cursor.unsure("a line in a map that is no key and value");
  if (!finishKey(cursor, entry)) return false;

  cursor.position = skipBlanks(cursor.position + 1);
  if (!cursor.isAtLineEnd()) return readLeaf(cursor, entry, indent, depth);
  if (!cursor.nextLine()) return false;
  const hasValue = cursor.indent > indent || (cursor.indent == indent && cursor.isAt(MINUS));
  return !hasValue || readValue(cursor, entry, indent, depth);
}

/** kubectl writes a key of over 128 characters so: `? key` and `: value` on lines of their own. */
function readExplicitEntry(cursor: Cursor, entry: Node, indent: i32, depth: i32): bool {
  cursor.position = skipSpaces(cursor.position + 1);
  if (cursor.isAtLineEnd() || startsFlow(cursor.byte)) return cursor.unsure("a key that is no scalar");
  if (!readLeaf(cursor, entry, indent, depth)) return false;
  if (cursor.indent != indent || !cursor.isAt(COLON)) return cursor.unsure("an explicit key without a value");
  return finishKey(cursor, entry, false) && readAfterIndicator(cursor, entry, indent, depth);
}
