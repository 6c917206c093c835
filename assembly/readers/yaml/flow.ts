import { append, fill, MAX_DEPTH, TOO_DEEP, TOO_LARGE } from "../../document/building";
import { sealMap } from "../../document/entries";
import { Node, NodeKind } from "../../document/node";
import { isNearlyFull } from "../../memory/arena";
import { CLOSE_BRACE, CLOSE_BRACKET, COLON, COMMA, OPEN_BRACE, OPEN_BRACKET } from "../../text/ascii";
import { Cursor, END, skipBlanks } from "./cursor";
import { finishKey } from "./key";
import { readFlowPlain } from "./plain";
import { isQuote, readQuoted } from "./quoted";

/** This reads from the opening bracket to just past the closing one. */
export function readFlowCollection(cursor: Cursor, node: Node, parentIndent: i32, depth: i32): bool {
  if (depth > MAX_DEPTH) return cursor.refuse(TOO_DEEP);
  const isMap = cursor.byte == OPEN_BRACE;
  const close = isMap ? CLOSE_BRACE : CLOSE_BRACKET;
  fill(node, isMap ? NodeKind.Map : NodeKind.List, cursor.position, ++cursor.position);
  let previous: Node | null = null;
  while (true) {
    if (!skipGap(cursor, parentIndent)) return false;
    if (cursor.byte == close) break;
    if (isNearlyFull()) return cursor.refuse(TOO_LARGE);
    const child = Node.missing();
    const isRead = isMap
      ? readEntry(cursor, child, parentIndent, depth)
      : readValue(cursor, child, parentIndent, depth);
    if (!isRead || !skipGap(cursor, parentIndent)) return false;
    append(node, previous, child);
    previous = child;
    if (cursor.byte == close) break;
    if (cursor.byte != COMMA) return cursor.unsure("unexpected text in brackets");
    cursor.position++;
  }
  cursor.position++;
  if (isMap) sealMap(node);
  return true;
}

/** This skips blanks, comments and line breaks. */
function skipGap(cursor: Cursor, parentIndent: i32): bool {
  if (!cursor.isAtLineEnd()) {
    cursor.position = skipBlanks(cursor.position);
    return true;
  }
  if (!cursor.nextLine()) return false;
  if (cursor.indent == END) return cursor.unsure("a bracket that is never closed");
  const isClosing = cursor.byte == CLOSE_BRACE || cursor.byte == CLOSE_BRACKET;
  return (
    cursor.indent > parentIndent ||
    (isClosing && cursor.indent == parentIndent) ||
    cursor.unsure("unexpected indentation")
  );
}

function readScalar(cursor: Cursor, node: Node, parentIndent: i32): bool {
  return isQuote(cursor.byte) ? readQuoted(cursor, node, parentIndent) : readFlowPlain(cursor, node);
}

function readValue(cursor: Cursor, node: Node, parentIndent: i32, depth: i32): bool {
  const isCollection = cursor.byte == OPEN_BRACE || cursor.byte == OPEN_BRACKET;
  return isCollection
    ? readFlowCollection(cursor, node, parentIndent, depth + 1)
    : readScalar(cursor, node, parentIndent);
}

function readEntry(cursor: Cursor, entry: Node, parentIndent: i32, depth: i32): bool {
  const line = cursor.lineStart;
  if (!readScalar(cursor, entry, parentIndent)) return false;
  cursor.position = skipBlanks(cursor.position);
  if (cursor.byte != COLON || cursor.lineStart != line) return cursor.unsure("a key without a value in braces");
  if (!finishKey(cursor, entry)) return false;
  cursor.position++;
  if (!skipGap(cursor, parentIndent)) return false;
  return cursor.byte == COMMA || cursor.byte == CLOSE_BRACE || readValue(cursor, entry, parentIndent, depth);
}
