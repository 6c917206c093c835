import { fill, setText } from "../../document/building";
import { Node, NodeKind } from "../../document/node";
import { byteAt, GREATER, isDigit, MINUS, NEWLINE, PLUS, TAB, ZERO } from "../../text/ascii";
import { ByteBuffer } from "../../text/byte-buffer";
import { afterBreak, Cursor, endOfLine, isBlank, isBreak, skipSpaces } from "./cursor";
import { addFold } from "./plain";

const UNSURE = -1;

export function readBlockScalar(cursor: Cursor, node: Node, parentIndent: i32): bool {
  const isFolded = cursor.byte == GREATER;
  fill(node, NodeKind.String, cursor.position, cursor.position + 1);
  let chomping = 0;
  let indent = 0;
  for (cursor.position++; ; cursor.position++) {
    if (chomping == 0 && (cursor.byte == PLUS || cursor.byte == MINUS)) chomping = cursor.byte;
    else if (indent == 0 && isDigit(cursor.byte) && cursor.byte != ZERO) indent = parentIndent + cursor.byte - ZERO;
    else break;
  }
  if (!cursor.isAtLineEnd()) return cursor.unsure("unexpected text after | or >");
  let line = afterBreak(endOfLine(cursor.position));
  if (indent == 0) indent = detectIndent(line, cursor.end, parentIndent);
  if (indent == UNSURE) return cursor.unsure("unusual white space at the start of a block scalar");

  const text = new ByteBuffer(sizeOfLines(line, cursor.end, indent));
  let emptyLines = 0;
  let previous: usize = 0;
  for (; line < cursor.end && belongs(line, indent); line = afterBreak(endOfLine(line))) {
    if (skipSpaces(line) - line <= <usize>indent && isBreak(byteAt(skipSpaces(line)))) {
      emptyLines++;
      continue;
    }
    const content = line + indent;
    // Folding joins only lines that both start with text.
    if (isFolded && previous != 0 && !isBlank(byteAt(previous)) && !isBlank(byteAt(content))) addFold(text, emptyLines);
    else text.addRepeated(NEWLINE, emptyLines + (previous != 0 ? 1 : 0));
    node.end = endOfLine(content);
    text.addRange(content, node.end);
    emptyLines = 0;
    previous = content;
  }
  if (chomping != MINUS && previous != 0) text.addByte(NEWLINE);
  if (chomping == PLUS) text.addRepeated(NEWLINE, emptyLines);
  setText(node, text.start, text.length);
  return cursor.seekContent(line);
}

function belongs(line: usize, indent: i32): bool {
  const content = skipSpaces(line);
  return content - line >= <usize>indent || isBreak(byteAt(content));
}

/** The lines are measured first, so that a large scalar is copied once and wastes nothing. */
function sizeOfLines(first: usize, end: usize, indent: i32): i32 {
  let line = first;
  while (line < end && belongs(line, indent)) line = afterBreak(endOfLine(line));
  return <i32>(line - first);
}

/** This gives the indent of the first line with text. Readers disagree where an empty line before it is longer. */
function detectIndent(first: usize, end: usize, parentIndent: i32): i32 {
  let longestEmpty = 0;
  let indent = 0;
  for (let line = first; line < end; ) {
    const content = skipSpaces(line);
    if (byteAt(content) == TAB) return UNSURE;
    if (!isBreak(byteAt(content))) {
      indent = <i32>(content - line);
      break;
    }
    longestEmpty = max(longestEmpty, <i32>(content - line));
    line = afterBreak(content);
  }
  if (indent <= parentIndent) return max(longestEmpty, parentIndent + 1);
  return longestEmpty > indent ? UNSURE : indent;
}
