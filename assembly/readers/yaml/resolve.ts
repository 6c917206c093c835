/** A plain scalar means what it does to kubectl, which knows YAML 1.1's words and octals, but no dates or base 60. */

import { fill, setText } from "../../document/building";
import { Node, NodeKind } from "../../document/node";
import { Source } from "../../document/source";
import { byteAt, DOT, hexValue, isDigit, MINUS, PLUS, UNDERSCORE, ZERO } from "../../text/ascii";
import { ByteBuffer } from "../../text/byte-buffer";
import { decimalValue } from "../../text/decimal";
import { isOneOf } from "../../text/strings";

const TILDE = 0x7e;

/** This gives a string node its real kind. False if it may be a number that this does not convert. */
export function resolvePlain(node: Node): bool {
  const first = byteAt(node.start);
  if (isDigit(first) || first == MINUS || first == PLUS || first == DOT) return resolveNumber(node);
  if (node.dataSize <= 5) node.kind = <u8>kindOfWord(node, first);
  return true;
}

function kindOfWord(node: Node, first: i32): NodeKind {
  switch (first | 0x20) {
    case 0x74:
      return isSpelling(node, "true") ? NodeKind.True : NodeKind.String;
    case 0x66:
      return isSpelling(node, "false") ? NodeKind.False : NodeKind.String;
    case 0x79:
      return isSpelling(node, "y") || isSpelling(node, "yes") ? NodeKind.True : NodeKind.String;
    case 0x6e:
      if (isSpelling(node, "n") || isSpelling(node, "no")) return NodeKind.False;
      return isSpelling(node, "null") ? NodeKind.Null : NodeKind.String;
    case 0x6f:
      return isSpelling(node, "on") ? NodeKind.True : isSpelling(node, "off") ? NodeKind.False : NodeKind.String;
    default:
      return first == TILDE && node.dataSize == 1 ? NodeKind.Null : NodeKind.String;
  }
}

/** This says whether the text is `word`, `Word` or `WORD`, given that its first letter is right in some case. */
function isSpelling(node: Node, word: string): bool {
  if (node.dataSize != word.length) return false;
  const caseShift = byteAt(node.start) < 0x61 && byteAt(node.start + 1) < 0x61 ? 0x20 : 0;
  for (let i = 1; i < word.length; i++) {
    if (byteAt(node.start + i) != word.charCodeAt(i) - caseShift) return false;
  }
  return true;
}

function skipDigits(from: usize, end: usize, radix: i32): usize {
  let at = from;
  while (at < end && <u32>hexValue(byteAt(at)) < <u32>radix) at++;
  return at;
}

function radixOfPrefix(letter: i32): i32 {
  return letter == 0x78 ? 16 : letter == 0x6f ? 8 : letter == 0x62 ? 2 : 0;
}

function holdsUnderscore(node: Node): bool {
  for (let at = node.start; at < node.end; at++) {
    if (byteAt(at) == UNDERSCORE) return true;
  }
  return false;
}

/** `1_000` means what it would without its underscores, if that is a number. */
function resolveGrouped(node: Node): bool {
  const digits = new ByteBuffer(node.dataSize + 1);
  for (let at = node.start; at < node.end; at++) {
    if (byteAt(at) != UNDERSCORE) digits.addByte(byteAt(at));
  }
  digits.addByte(0);
  const bare = Node.missing();
  fill(bare, NodeKind.String, digits.start, digits.start + digits.length - 1);
  if (!resolveNumber(bare)) return false;
  if (!bare.isNumber()) return true;
  node.kind = bare.kind;
  setText(node, bare.data, bare.dataSize);
  // After a leading dot, Go is particular about where they stand.
  return byteAt(node.start) != DOT;
}

function resolveNumber(node: Node): bool {
  const end = node.end;
  const first = byteAt(node.start);
  const digits = first == MINUS || first == PLUS ? node.start + 1 : node.start;
  const wholeEnd = skipDigits(digits, end, 10);
  const hasLeadingZero = byteAt(digits) == ZERO && end - digits > 1;
  if (wholeEnd == end && wholeEnd > digits && !hasLeadingZero && first != PLUS && end - digits < 19) {
    node.kind = <u8>NodeKind.Number;
    return true;
  }
  if (holdsUnderscore(node)) return resolveGrouped(node);
  if (hasLeadingZero) {
    const radix = radixOfPrefix(byteAt(digits + 1) | 0x20);
    if (radix == 2 && (byteAt(digits + 2) == MINUS || byteAt(digits + 2) == PLUS)) return false;
    if (radix != 0)
      return digits + 2 == end || skipDigits(digits + 2, end, radix) != end || convert(node, digits + 2, radix);
    if (skipDigits(digits, end, 8) == end) return convert(node, digits, 8);
  }
  return resolveDecimal(node, digits, wholeEnd);
}

function convert(node: Node, digits: usize, radix: i32): bool {
  // Hexadecimal past 64 bits, such as a hash, stays a string.
  if (radix == 16 && node.end - skipDigits(digits, node.end, 1) > 16) return true;
  let value: i64 = 0;
  for (let at = digits; at < node.end; at++) {
    if (value >> 58 != 0) return false;
    value = value * radix + hexValue(byteAt(at));
  }
  setNumber(node, (byteAt(node.start) == MINUS ? -value : value).toString());
  return true;
}

function textOf(start: usize, end: usize): string {
  return String.UTF8.decodeUnsafe(start, end - start);
}

function resolveDecimal(node: Node, digits: usize, wholeEnd: usize): bool {
  const end = node.end;
  const fractionEnd = wholeEnd < end && byteAt(wholeEnd) == DOT ? skipDigits(wholeEnd + 1, end, 10) : wholeEnd;
  const hasFraction = fractionEnd > wholeEnd + 1;
  if (wholeEnd == digits && !hasFraction) {
    return end - digits != 4 || !isOneOf(textOf(digits, end), ".inf .Inf .INF .nan .NaN .NAN");
  }
  if (fractionEnd < end) {
    if ((byteAt(fractionEnd) | 0x20) != 0x65) return true;
    const sign = byteAt(fractionEnd + 1);
    const power = fractionEnd + (sign == MINUS || sign == PLUS ? 2 : 1);
    if (power >= end || skipDigits(power, end, 10) != end) return true;
  }
  let whole = digits;
  while (whole + 1 < wholeEnd && byteAt(whole) == ZERO) whole++;
  const json =
    (byteAt(node.start) == MINUS ? "-" : "") +
    (whole == wholeEnd ? "0" : textOf(whole, wholeEnd)) +
    (hasFraction ? textOf(wholeEnd, fractionEnd) : "") +
    textOf(fractionEnd, end);
  // What is too large for a float, such as the hash 12e45678, stays a string.
  if (isFinite(decimalValue(json))) setNumber(node, json);
  return true;
}

function setNumber(node: Node, json: string): void {
  node.kind = <u8>NodeKind.Number;
  setText(node, Source.of(json).start, json.length);
}
