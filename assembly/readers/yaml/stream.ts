/** This file cuts a YAML stream into documents as kubectl does, at lines that start with `---`, and reads each. */

import { Document, ReadStatus } from "../../document/document";
import { Node } from "../../document/node";
import { Source } from "../../document/source";
import { mark, release } from "../../memory/arena";
import { byteAt, DELETE, DOT, HASH, isWhitespace, MINUS, NEWLINE, RETURN, SPACE, TAB } from "../../text/ascii";
import { readRoot } from "./block";
import { Cursor } from "./cursor";
import { startsPlain } from "./plain";

const UNUSUAL = "a control character or an unusual line break";

export function readYamlStream(source: Source, from: usize): Document[] {
  // kubectl supplies a missing final line break too.
  store<u8>(source.end, NEWLINE);
  const end = source.end > source.start && byteAt(source.end - 1) == NEWLINE ? source.end : source.end + 1;
  const documents: Document[] = [];
  // kubectl drops a separator that ends some text, and hands any other to its parser.
  let isParsed = false;
  for (let start = from; start < end; ) {
    const separator = nextSeparator(start, end);
    if (separator > start) {
      const document = readDocument(start, separator, source.end);
      const earlyEnd = document.outcome == ReadStatus.Unsure && !isParsed ? faultInOpening(start, separator) : null;
      documents.push(earlyEnd !== null ? earlyEnd : document);
    }
    if (separator == end) break;
    isParsed = !isParsed && separator == start;
    start = separator;
    while (byteAt(start++) != NEWLINE);
    const fault = faultInSeparator(separator, start, isParsed);
    if (fault !== null) documents.push(fault);
  }
  return documents;
}

/** Without a separator before it, kubectl's parser cannot end a document that has not begun. */
function faultInOpening(start: usize, end: usize): Document | null {
  const cursor = new Cursor(start, end);
  if (!cursor.seekContent(start) || cursor.indent != 0 || cursor.byte != DOT || startsPlain(cursor.position))
    return null;
  return refusal(cursor.position, 'kubectl takes "..." only after some content; remove this line');
}

function faultInSeparator(line: usize, nextLine: usize, isParsed: bool): Document | null {
  let rest = line + 3;
  while (rest < nextLine && isWhitespace(byteAt(rest))) rest++;
  if (rest == nextLine) return null;
  if (byteAt(rest) != HASH) return refusal(rest, 'kubectl takes only a comment after "---"; start a new line here');
  if (!isParsed) return null;
  if (rest == line + 3) return refusal(rest, 'kubectl needs a space between this "---" and its comment');
  const unusual = firstUnusual(line, nextLine);
  return unusual < nextLine ? refusal(unusual, `this line holds ${UNUSUAL}`) : null;
}

function refusal(position: usize, reason: string): Document {
  return Document.stopped(ReadStatus.Refused, position, reason);
}

function nextSeparator(lineStart: usize, end: usize): usize {
  if (isSeparator(lineStart)) return lineStart;
  for (let at = lineStart; at < end; at += 16) {
    const breaks = i8x16.eq(v128.load(at), i8x16.splat(<i8>NEWLINE));
    let found = i8x16.bitmask(v128.and(breaks, i8x16.eq(v128.load(at, 2), i8x16.splat(<i8>MINUS))));
    for (; found != 0; found &= found - 1) {
      const line = at + ctz(found) + 1;
      if (line < end && isSeparator(line)) return line;
    }
  }
  return end;
}

function isSeparator(line: usize): bool {
  return byteAt(line) == MINUS && byteAt(line + 1) == MINUS && byteAt(line + 2) == MINUS;
}

/** This finds control characters, YAML 1.1's further line breaks, and a byte order mark within the text. */
function isUnusual(at: usize): bool {
  const byte = byteAt(at);
  const second = byteAt(at + 1);
  if (byte < 0x80) return byte == RETURN ? second != NEWLINE : byte != TAB;
  if (byte == 0xc2) return second < 0xa0;
  const third = byteAt(at + 2);
  if (byte == 0xe2) return second == 0x80 && (third & 0xfe) == 0xa8;
  return byte == 0xef && ((second == 0xbb && third == 0xbf) || (second == 0xbf && third >= 0xbe));
}

function firstUnusual(start: usize, end: usize): usize {
  for (let at = start; at < end; at += 16) {
    const bytes = v128.load(at);
    // As signed numbers, the bytes of non-ASCII text are below a space too.
    const outside = v128.or(i8x16.lt_s(bytes, i8x16.splat(<i8>SPACE)), i8x16.eq(bytes, i8x16.splat(<i8>DELETE)));
    let found = i8x16.bitmask(v128.andnot(outside, i8x16.eq(bytes, i8x16.splat(<i8>NEWLINE))));
    for (; found != 0; found &= found - 1) {
      if (at + ctz(found) < end && isUnusual(at + ctz(found))) return at + ctz(found);
    }
  }
  return end;
}

function readDocument(start: usize, end: usize, sourceEnd: usize): Document {
  const cursor = new Cursor(start, end);
  const unusual = firstUnusual(start, end);
  if (unusual < end) {
    cursor.position = unusual;
    cursor.unsure(UNUSUAL);
  } else {
    const before = mark();
    const root = Node.missing();
    if (readRoot(cursor, root)) return Document.read(root, start, min(end, sourceEnd));
    release(before);
  }
  const document = Document.stopped(
    cursor.isRefusal ? ReadStatus.Refused : ReadStatus.Unsure,
    min(cursor.position, sourceEnd),
    cursor.reason,
  );
  document.start = start;
  document.end = min(end, sourceEnd);
  return document;
}
