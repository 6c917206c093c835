import { isNearlyFull } from "../memory/arena";
import {
  BACKSLASH,
  byteAt,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DOT,
  hexAt,
  isDigit,
  isWhitespace,
  MINUS,
  OPEN_BRACE,
  OPEN_BRACKET,
  PLUS,
  QUOTE,
  SPACE,
  ZERO,
} from "../text/ascii";
import { ByteBuffer } from "../text/byte-buffer";
import { nextUnit } from "../text/units";
import { append, fill, keyToEntry, MAX_DEPTH, setQuotedText, TOO_DEEP, TOO_LARGE } from "./building";
import { sealMap } from "./entries";
import { Node, NodeKind } from "./node";
import { Source } from "./source";

export const NUMBER_TOO_LARGE = "this number is too large for a float; put it in quotes";

/** A number that has no exponent and no more characters than this fits a float. */
const MOST_SAFE_DIGITS: usize = 308;
const UNICODE_ESCAPE = 0x75;
const ESCAPE_LETTERS = '"\\/bfnrt';

/** This gives the first quote, backslash or control character from `from` on. */
function nextSpecial(from: usize): usize {
  let at = from;
  while (true) {
    const bytes = v128.load(at);
    const delimiters = v128.or(i8x16.eq(bytes, i8x16.splat(<i8>QUOTE)), i8x16.eq(bytes, i8x16.splat(<i8>BACKSLASH)));
    const found = i8x16.bitmask(v128.or(delimiters, i8x16.lt_u(bytes, i8x16.splat(<i8>SPACE))));
    if (found != 0) return at + ctz(found);
    at += 16;
  }
}

/** This reads RFC 8259 JSON. After a failure, `error` says why and `position` where. */
export class JsonReader {
  error: string = "";
  position: usize;
  private readonly end: usize;

  constructor(source: Source) {
    this.position = source.contentStart;
    this.end = source.end;
    // No JSON token holds a zero byte, so every loop stops here without a bounds check.
    store<u8>(source.end, 0);
  }

  /** This reads a source that is one value and nothing else. */
  readAll(): Node | null {
    const node = this.readNext();
    if (node === null || this.isAtEnd()) return node;
    this.expected("the end of the input");
    return null;
  }

  /** This reads the next value of a stream. */
  readNext(): Node | null {
    const node = Node.missing();
    return this.readValue(node, 0) ? node : null;
  }

  isAtEnd(): bool {
    this.peek();
    return this.position >= this.end;
  }

  /** This gives the next byte that is not white space. */
  peek(): i32 {
    let at = this.position;
    while (byteAt(at) <= SPACE && isWhitespace(byteAt(at))) at++;
    this.position = at;
    return byteAt(at);
  }

  private take(byte: i32): bool {
    if (byteAt(this.position) != byte && this.peek() != byte) return false;
    this.position++;
    return true;
  }

  private fail(error: string): bool {
    this.error = error;
    return false;
  }

  private expected(what: string): bool {
    return this.fail(this.position >= this.end ? `the input ends where ${what} should be` : `expected ${what}`);
  }

  private readValue(node: Node, depth: i32): bool {
    const first = byteAt(this.position) > SPACE ? byteAt(this.position) : this.peek();
    if (first == QUOTE) return this.readString(node);
    if (first == OPEN_BRACE) return this.readCollection(node, NodeKind.Map, CLOSE_BRACE, depth + 1);
    if (first == OPEN_BRACKET) return this.readCollection(node, NodeKind.List, CLOSE_BRACKET, depth + 1);
    if (first == MINUS || isDigit(first)) return this.readNumber(node);
    return (
      this.readWord(node, "true", NodeKind.True) ||
      this.readWord(node, "false", NodeKind.False) ||
      this.readWord(node, "null", NodeKind.Null) ||
      this.expected("a value")
    );
  }

  private readCollection(node: Node, kind: NodeKind, close: i32, depth: i32): bool {
    if (depth > MAX_DEPTH) return this.fail(TOO_DEEP);
    fill(node, kind, this.position, ++this.position);
    if (this.take(close)) return true;
    let previous: Node | null = null;
    do {
      if (isNearlyFull()) return this.fail(TOO_LARGE);
      const child = inline.always(Node.create(NodeKind.Missing, 0));
      if (kind == NodeKind.Map && !this.readKey(child)) return false;
      if (!this.readValue(child, depth)) return false;
      inline.always(append(node, previous, child));
      previous = child;
    } while (inline.always(this.take(COMMA)));
    if (kind == NodeKind.List) return this.take(close) || this.expected('"," or "]"');
    sealMap(node);
    return this.take(close) || this.expected('"," or "}"');
  }

  private readKey(entry: Node): bool {
    if (byteAt(this.position) != QUOTE && this.peek() != QUOTE) return this.expected("a key in double quotes");
    if (!this.readString(entry)) return false;
    inline.always(keyToEntry(entry));
    return inline.always(this.take(COLON)) || this.expected('":"');
  }

  private readWord(node: Node, word: string, kind: NodeKind): bool {
    for (let i = 0; i < word.length; i++) {
      if (byteAt(this.position + i) != word.charCodeAt(i)) return false;
    }
    fill(node, kind, this.position, this.position + word.length);
    this.position = node.end;
    return true;
  }

  private readNumber(node: Node): bool {
    const start = this.position;
    if (byteAt(this.position) == MINUS) this.position++;
    if (byteAt(this.position) == ZERO) this.position++;
    else if (!this.readDigits()) return false;
    if (byteAt(this.position) == DOT) {
      this.position++;
      if (!this.readDigits()) return false;
    }
    const hasExponent = (byteAt(this.position) | 0x20) == 0x65;
    if (hasExponent) {
      const sign = byteAt(++this.position);
      if (sign == PLUS || sign == MINUS) this.position++;
      if (!this.readDigits()) return false;
    }
    fill(node, NodeKind.Number, start, this.position);
    if ((!hasExponent && this.position - start <= MOST_SAFE_DIGITS) || isFinite(node.number)) return true;
    this.position = start;
    return this.fail(NUMBER_TOO_LARGE);
  }

  private readDigits(): bool {
    if (!isDigit(byteAt(this.position))) return this.expected("a digit");
    while (isDigit(byteAt(this.position))) this.position++;
    return true;
  }

  private readString(node: Node): bool {
    const open = this.position;
    let decoded: ByteBuffer | null = null;
    this.position++;
    while (true) {
      const from = this.position;
      const special = nextSpecial(from);
      this.position = special;
      if (byteAt(special) == QUOTE) {
        this.position++;
        inline.always(fill(node, NodeKind.String, open, special + 1));
        inline.always(setQuotedText(node, decoded, from, special));
        return true;
      }
      if (special >= this.end) return this.expected("a closing quote");
      if (byteAt(special) != BACKSLASH) return this.fail("a string holds a line break or control character");
      if (decoded === null) decoded = new ByteBuffer();
      decoded.addRange(from, special);
      if (!this.readEscape(decoded)) return this.fail("a string holds an invalid escape");
    }
  }

  private readEscape(decoded: ByteBuffer): bool {
    const letter = byteAt(this.position + 1);
    if (letter != UNICODE_ESCAPE) {
      const known = nextUnit(ESCAPE_LETTERS, letter, 0, ESCAPE_LETTERS.length);
      if (known == ESCAPE_LETTERS.length) return false;
      decoded.addByte('"\\/\b\f\n\r\t'.charCodeAt(known));
      this.position += 2;
      return true;
    }
    let code = hexAt(this.position + 2, 4);
    if (code < 0) return false;
    this.position += 6;
    if (
      (code & 0xfc00) == 0xd800 &&
      byteAt(this.position) == BACKSLASH &&
      byteAt(this.position + 1) == UNICODE_ESCAPE
    ) {
      const low = hexAt(this.position + 2, 4);
      if (low >= 0 && (low & 0xfc00) == 0xdc00) {
        code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
        this.position += 6;
      }
    }
    decoded.addCodePoint(code);
    return true;
  }
}

/** This gives the value of JSON text, such as an annotation's; a missing node if it is not JSON. */
export function parseJson(text: string): Node {
  const node = new JsonReader(Source.of(text)).readAll();
  return node !== null ? node : Node.missing();
}
