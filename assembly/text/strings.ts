/** These helpers stand in for regular expressions and for the large Unicode tables. */

import { BACKSLASH, DELETE, hexValue, isDigit, isLower, isUpper, NEWLINE, QUOTE, SPACE, ZERO } from "./ascii";
import { blankString, commonLength, holdsUnit, indexOfPart, joined, unitAt } from "./units";

const LONGEST_QUOTE = 100;

/** This gives a user's string for a message: in double quotes, on one line, and cut if it is very long. */
export function quote(text: string): string {
  let length = min(text.length, LONGEST_QUOTE);
  if (length < text.length && (text.charCodeAt(length - 1) & 0xfc00) == 0xd800) length--;
  let quoted = '"';
  let plainFrom = 0;
  for (let i = 0; i < length; i++) {
    const code = text.charCodeAt(i);
    if (code != QUOTE && code != BACKSLASH && !isControl(code)) continue;
    quoted += text.substring(plainFrom, i) + escaped(code);
    plainFrom = i + 1;
  }
  return joined(quoted, text.substring(plainFrom, length), length < text.length ? '…"' : '"');
}

/** This gives a key or name as a manifest would spell it: bare if that is unambiguous, else quoted. */
export function spell(text: string): string {
  const quoted = quote(text);
  return text.length > 0 && quoted.length == text.length + 2 && !text.includes(" ") ? text : quoted;
}

function isControl(code: i32): bool {
  return code < SPACE || (code >= DELETE && code < 0xa0) || code == 0x2028 || code == 0x2029;
}

export function escaped(code: i32): string {
  if (code == NEWLINE) return "\\n";
  if (code == QUOTE || code == BACKSLASH) return `\\${String.fromCharCode(code)}`;
  let sequence = "\\u";
  for (let shift = 12; shift >= 0; shift -= 4) sequence += "0123456789abcdef".charAt((code >> shift) & 15);
  return sequence;
}

/** This gives `a`, `a or b` or `a, b or c`. */
export function inWords(items: string[], conjunction: string): string {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${conjunction} ${items[items.length - 1]}`;
}

/** This says whether `text` is one of the space-separated `words`. */
export function isOneOf(text: string, words: string): bool {
  if (text.length == 0 || text.length > words.length) return false;
  for (let start = indexOfPart(words, text, 0); start >= 0; start = indexOfPart(words, text, start + 1)) {
    const end = start + text.length;
    const isWhole =
      (start == 0 || unitAt(words, start - 1) == SPACE) && (end == words.length || unitAt(words, end) == SPACE);
    if (isWhole) return !holdsUnit(text, SPACE);
  }
  return false;
}

/** This is quick past a long common start. */
export function compareText(a: string, b: string): i32 {
  const shorter = min(a.length, b.length);
  const common = commonLength(a, b, 0, shorter);
  return common < shorter ? unitAt(a, common) - unitAt(b, common) : a.length - b.length;
}

/** This gives the index of the first character from `from` on that fails `test`, or the length. */
export function skipWhile(text: string, from: i32, test: (code: i32) => bool): i32 {
  let at = from;
  while (at < text.length && test(text.charCodeAt(at))) at++;
  return at;
}

/** This says whether `text` is not empty and all of it passes `test`. */
export function consistsOf(text: string, test: (code: i32) => bool): bool {
  const length = text.length;
  for (let i = 0; i < length; i++) {
    if (!test(unitAt(text, i))) return false;
  }
  return length > 0;
}

export function wordsOf(text: string, test: (code: i32) => bool): string[] {
  const words: string[] = [];
  for (let at = 0; at < text.length; at++) {
    const end = skipWhile(text, at, test);
    if (end > at) words.push(text.substring(at, end));
    at = end;
  }
  return words;
}

/** This gives the value of a string of decimal digits, at most i32.MAX_VALUE; -1 for any other string. */
export function naturalNumber(text: string): i32 {
  if (!consistsOf(text, isDigit)) return -1;
  let value: i64 = 0;
  for (let i = 0; i < text.length; i++) value = min<i64>(value * 10 + text.charCodeAt(i) - ZERO, i32.MAX_VALUE);
  return <i32>value;
}

export function isLowerHex(code: i32): bool {
  return hexValue(code) >= 0 && !isUpper(code);
}

function withCaseFlipped(text: string, test: (code: i32) => bool): string {
  const copy = changetype<usize>(blankString(text.length));
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    store<u16>(copy + (i << 1), test(code) ? code ^ 0x20 : code);
  }
  return changetype<string>(copy);
}

/** This changes ASCII letters only. `toLowerCase` would add 10 KB of tables to the module. */
export function lowerCase(text: string): string {
  return withCaseFlipped(text, isUpper);
}

export function upperCase(text: string): string {
  return withCaseFlipped(text, isLower);
}

export function quotedChoices(choices: string[]): string {
  const quoted = choices.map<string>((choice) => quote(choice));
  return inWords(quoted, "or");
}
