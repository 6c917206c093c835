/** The strings that the server's decoders take for quantities, times and bytes. */
import { Node } from "../document/node";
import { Quantity } from "../kubernetes/quantity";
import { couldBecome } from "../kubernetes/substitution";
import { byteAt, isAlphanumeric, isDigit, NEWLINE, PLUS, RETURN, SLASH } from "../text/ascii";
import { decodeBase64 } from "../text/base64";
import { naturalNumber, skipWhile } from "../text/strings";

const EQUALS = 0x3d;

/** Digits and then `m`, `Mi`, `Gi` or nothing: most quantities, told without allocating. */
function isUsualQuantity(node: Node): bool {
  let digits = 0;
  while (digits < node.dataSize && isDigit(byteAt(node.data + digits))) digits++;
  const suffixSize = node.dataSize - digits;
  const initial = byteAt(node.data + digits);
  if (digits == 0 || suffixSize > 2) return false;
  if (suffixSize < 2) return suffixSize == 0 || initial == "m".charCodeAt(0);
  const isBinary = byteAt(node.data + digits + 1) == "i".charCodeAt(0);
  return isBinary && (initial == "M".charCodeAt(0) || initial == "G".charCodeAt(0));
}

export function isQuantity(node: Node): bool {
  if (isUsualQuantity(node) || Quantity.of(node) !== null) return true;
  // The server reads a sign or a suffix without digits as zero.
  const text = node.text.trim();
  const signSize = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
  const rest = text.substring(signSize);
  return text != "" && !isDigit(rest.charCodeAt(0)) && Quantity.parse(`0${rest}`) !== null;
}

export function isBase64(node: Node): bool {
  let digits = 0;
  let padding = 0;
  for (let i = 0; i < node.dataSize; i++) {
    const code = byteAt(node.data + i);
    if (padding == 0 && (isAlphanumeric(code) || code == PLUS || code == SLASH)) digits++;
    else if (code == EQUALS) padding++;
    else if (code != NEWLINE && code != RETURN) return false;
  }
  return padding <= 2 && ((digits + padding) & 3) == 0;
}

/** Whether `text` has `separator` at `at`, and then two digits from `least` to `most`. */
function hasPart(text: string, at: i32, separator: string, least: i32, most: i32): bool {
  const value = naturalNumber(text.substr(at + 1, 2));
  return text.length >= at + 3 && text.charAt(at) == separator && value >= least && value <= most;
}

function daysIn(year: i32, month: i32): i32 {
  if (month == 2) return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
  return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

function isZone(text: string): bool {
  const hasHours = hasPart(text, 0, "+", 0, 24) || hasPart(text, 0, "-", 0, 24);
  return text == "Z" || (text.length == 6 && hasHours && hasPart(text, 3, ":", 0, 60));
}

/** RFC 3339 as Go reads it, which lets the hour have one digit and a comma start the fraction. */
export function isTime(written: string, needsMicroseconds: bool): bool {
  const text = written.charAt(12) == ":" ? `${written.substring(0, 11)}0${written.substring(11)}` : written;
  const year = naturalNumber(text.substring(0, 4));
  if (year < 0 || !hasPart(text, 4, "-", 1, 12)) return false;
  if (!hasPart(text, 7, "-", 1, daysIn(year, naturalNumber(text.substr(5, 2))))) return false;
  if (!hasPart(text, 10, "T", 0, 23) || !hasPart(text, 13, ":", 0, 59) || !hasPart(text, 16, ":", 0, 59)) return false;
  const hasFraction = (text.charAt(19) == "." || text.charAt(19) == ",") && isDigit(text.charCodeAt(20));
  const end = hasFraction ? skipWhile(text, 20, isDigit) : 19;
  return (!needsMicroseconds || end == 26) && isZone(text.substring(end));
}

export function couldBeQuantity(text: string): bool {
  return couldBecome(text, "1Mi", (filled) => Quantity.parse(filled.trim()) !== null);
}

export function couldBeBase64(text: string): bool {
  return couldBecome(text, "AAA==", (filled) => decodeBase64(filled) !== null);
}

export function couldBeTime(text: string): bool {
  return couldBecome(text, "2011-11-11T11:11:11Z", (filled) => isTime(filled, false));
}
