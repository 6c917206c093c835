/** This file reads dates, times and durations as leniently as the API server reads them. */
import { DOT, isDigit, isLower, isWhitespace } from "../text/ascii";
import { isOneOf, lowerCase, naturalNumber, skipWhile, upperCase } from "../text/strings";

const SHORT_UNITS = "ns us µs μs ms s m h hr d w wk";
/** Any word that starts with one of these is a unit too. */
const UNIT_STEMS: StaticArray<string> = ["nano", "micro", "milli", "sec", "min", "hour", "day", "week"];

/** This says whether `text` has `separator` at `at`, and then two digits from `least` to `most`. */
function hasPart(text: string, at: i32, separator: string, least: i32, most: i32): bool {
  const value = naturalNumber(text.substr(at + 1, 2));
  return text.length >= at + 3 && text.charAt(at) == separator && value >= least && value <= most;
}

export function isDate(text: string): bool {
  const year = naturalNumber(text.substring(0, 4));
  const month = naturalNumber(text.substring(5, 7));
  const isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  const days = month == 2 ? (isLeap ? 29 : 28) : month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
  return text.length == 10 && year >= 0 && hasPart(text, 4, "-", 1, 12) && hasPart(text, 7, "-", 1, days);
}

/** This says whether `text` starts with a date, `T` and a time in whole seconds. */
function startsWithTime(text: string): bool {
  const hasClock = hasPart(text, 10, "T", 0, 23) && hasPart(text, 13, ":", 0, 59) && hasPart(text, 16, ":", 0, 59);
  return hasClock && isDate(text.substring(0, 10));
}

function isZone(text: string, mostHours: i32, mostMinutes: i32): bool {
  const hasHours = hasPart(text, 0, "+", 0, mostHours) || hasPart(text, 0, "-", 0, mostHours);
  return text == "Z" || (text.length == 6 && hasHours && hasPart(text, 3, ":", 0, mostMinutes));
}

/** Built-in kinds take RFC 3339 as Go reads it, which lets the hour have one digit and a comma start the fraction. */
export function isTime(written: string, needsMicroseconds: bool): bool {
  const text = written.charAt(12) == ":" ? `${written.substring(0, 11)}0${written.substring(11)}` : written;
  const hasFraction = (text.charAt(19) == "." || text.charAt(19) == ",") && isDigit(text.charCodeAt(20));
  const end = hasFraction ? skipWhile(text, 20, isDigit) : 19;
  return startsWithTime(text) && (!needsMicroseconds || end == 26) && isZone(text.substring(end), 24, 60);
}

/** A CRD's `date-time` may be in either letter case, any character may start its fraction, and a second `T` ends it. */
export function isDateTime(written: string): bool {
  const text = upperCase(written).split("T").slice(0, 2).join("T");
  const hasFraction = isDigit(text.charCodeAt(20)) && isZone(text.substring(skipWhile(text, 20, isDigit)), 99, 99);
  return startsWithTime(text) && (hasFraction || isZone(text.substring(19), 99, 99));
}

/** One number with a unit, anywhere in the text, is enough. */
export function isDuration(written: string): bool {
  const text = lowerCase(written);
  if (isOneOf(text, "0 +0 -0")) return true;
  for (let at = 0; at < text.length; at++) {
    if (!isDigit(text.charCodeAt(at)) || isDigit(text.charCodeAt(at + 1))) continue;
    const start = skipWhile(text, at + (text.charCodeAt(at + 1) == DOT ? 2 : 1), isWhitespace);
    const end = skipWhile(text, start, (code) => isLower(code) || code > 0x7f);
    if (isUnit(text.substring(start, end))) return true;
  }
  return false;
}

function isUnit(word: string): bool {
  for (let i = 0; i < UNIT_STEMS.length; i++) {
    if (word.startsWith(UNIT_STEMS[i])) return true;
  }
  return isOneOf(word, SHORT_UNITS);
}
