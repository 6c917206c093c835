import { byteAt, HASH, isWhitespace, NEWLINE, RETURN, SPACE, TAB } from "../../text/ascii";

/** This is the indent of the end of a document, lower than any line's. */
export const END = -1;

export function isBreak(byte: i32): bool {
  return byte == NEWLINE || byte == RETURN;
}

export function isBlank(byte: i32): bool {
  return byte == SPACE || byte == TAB;
}

export function skipSpaces(from: usize): usize {
  let at = from;
  while (true) {
    const others = i8x16.bitmask(i8x16.ne(v128.load(at), i8x16.splat(<i8>SPACE)));
    if (others != 0) return at + ctz(others);
    at += 16;
  }
}

export function skipBlanks(from: usize): usize {
  let at = from;
  while (inline.always(isBlank(byteAt(at)))) at++;
  return at;
}

/** This gives the first line break, or `first` or `second`, from `from` on. */
export function nextOf(from: usize, first: i32, second: i32): usize {
  let at = from;
  while (true) {
    const bytes = v128.load(at);
    const breaks = v128.or(i8x16.eq(bytes, i8x16.splat(<i8>NEWLINE)), i8x16.eq(bytes, i8x16.splat(<i8>RETURN)));
    const wanted = v128.or(i8x16.eq(bytes, i8x16.splat(<i8>first)), i8x16.eq(bytes, i8x16.splat(<i8>second)));
    const found = i8x16.bitmask(v128.or(breaks, wanted));
    if (found != 0) return at + ctz(found);
    at += 16;
  }
}

export function endOfLine(from: usize): usize {
  return nextOf(from, NEWLINE, NEWLINE);
}

/** This gives the start of the line after the break at `lineEnd`. */
export function afterBreak(lineEnd: usize): usize {
  return lineEnd + (byteAt(lineEnd) == RETURN ? 2 : 1);
}

/**
 * A cursor is a place in one YAML document. The document ends in a line break and holds no lone carriage return, so a
 * scan within a line needs no bounds check.
 */
export class Cursor {
  position: usize;
  lineStart: usize;
  indent: i32 = 0;
  /** These lay between the previous content and this line. */
  emptyLinesBefore: i32 = 0;
  followsComment: bool = false;
  reason: string = "";
  /** This says whether it stopped at a limit, which holds for the other reader too. */
  isRefusal: bool = false;

  constructor(
    start: usize,
    readonly end: usize,
  ) {
    this.position = start;
    this.lineStart = start;
  }

  get byte(): i32 {
    return byteAt(this.position);
  }

  get column(): i32 {
    return <i32>(this.position - this.lineStart);
  }

  /** This says whether `indicator` stands here by itself, as the `-` of a list item does. */
  isAt(indicator: i32): bool {
    return this.byte == indicator && isWhitespace(byteAt(this.position + 1));
  }

  /** This says whether only blanks and a comment are left on this line. */
  isAtLineEnd(): bool {
    if (this.byte > HASH) return false;
    const at = skipBlanks(this.position);
    return isBreak(byteAt(at)) || (byteAt(at) == HASH && isBlank(byteAt(at - 1)));
  }

  /** This leaves the document to the other reader. */
  unsure(reason: string): bool {
    this.reason = reason;
    return false;
  }

  refuse(reason: string): bool {
    this.isRefusal = true;
    return this.unsure(reason);
  }

  /** This moves to the content of the next line that has any. The rest of this one must be empty. */
  nextLine(): bool {
    if (this.byte == NEWLINE) return this.seekContent(this.position + 1);
    if (!this.isAtLineEnd()) return this.unsure("unexpected text after a value");
    const rest = skipBlanks(this.position);
    const hasComment = byteAt(rest) == HASH;
    const found = this.seekContent(afterBreak(hasComment ? endOfLine(rest) : rest));
    if (hasComment) this.followsComment = true;
    return found;
  }

  /** This moves to the first content at or after the start of a line. */
  seekContent(firstLine: usize): bool {
    this.emptyLinesBefore = 0;
    this.followsComment = false;
    for (let line = firstLine; line < this.end; ) {
      const content = inline.always(skipSpaces(line));
      const byte = byteAt(content);
      if (inline.always(isBreak(byte))) {
        this.emptyLinesBefore++;
        line = afterBreak(content);
      } else if (byte == HASH) {
        this.followsComment = true;
        line = afterBreak(endOfLine(content));
      } else {
        this.lineStart = line;
        this.position = content;
        this.indent = <i32>(content - line);
        return byte != TAB || this.unsure("a tab in the indentation");
      }
    }
    this.position = this.end;
    this.indent = END;
    return true;
  }
}
