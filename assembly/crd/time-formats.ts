/** Dates, times and durations, as leniently as the API server reads them. */
import { DOT, isDigit, isLower, isWhitespace } from "../text/ascii";
import { isOneOf, lowerCase, naturalNumber, skipWhile } from "../text/strings";

const SHORT_UNITS = "ns us µs μs ms s m h hr d w wk";
/** Any word that starts with one of these is a unit too. */
const UNIT_STEMS: StaticArray<string> = ["nano", "micro", "milli", "sec", "min", "hour", "day", "week"];

function isBetween(text: string, from: i32, least: i32, most: i32): bool {
  const number = from + 2 <= text.length ? naturalNumber(text.substring(from, from + 2)) : -1;
  return number >= least && number <= most;
}

export function isDate(text: string): bool {
  const year = naturalNumber(text.substring(0, 4));
  if (text.length != 10 || year < 0 || text.charAt(4) != "-" || text.charAt(7) != "-") return false;
  const month = naturalNumber(text.substring(5, 7));
  const isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  const days = month == 2 ? (isLeap ? 29 : 28) : month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
  return isBetween(text, 5, 1, 12) && isBetween(text, 8, 1, days);
}

export function isDateTime(text: string): bool {
  const parts = lowerCase(text).split("t");
  if (parts.length < 2 || !isDate(parts[0])) return false;
  const time = parts[1];
  if (time.charAt(2) != ":" || time.charAt(5) != ":") return false;
  if (!isBetween(time, 0, 0, 23) || !isBetween(time, 3, 0, 59) || !isBetween(time, 6, 0, 59)) return false;
  return (
    isZone(time.substring(8)) || (isDigit(time.charCodeAt(9)) && isZone(time.substring(skipWhile(time, 9, isDigit))))
  );
}

function isZone(zone: string): bool {
  if (zone.length != 6) return zone == "z";
  return (
    "+-".includes(zone.charAt(0)) && zone.charAt(3) == ":" && isBetween(zone, 1, 0, 99) && isBetween(zone, 4, 0, 99)
  );
}

/** One number with a unit, anywhere in the text, is enough. */
export function isDuration(written: string): bool {
  const text = lowerCase(written);
  if (isOneOf(text, "0 +0 -0")) return true;
  for (let at = 0; at < text.length; at++) {
    if (!isDigit(text.charCodeAt(at)) || isDigit(text.charCodeAt(at + 1))) continue;
    const start = skipWhile(text, at + (text.charCodeAt(at + 1) == DOT ? 2 : 1), isWhitespace);
    if (
      isUnit(
        text.substring(
          start,
          skipWhile(text, start, (code) => isLower(code) || code > 0x7f),
        ),
      )
    )
      return true;
  }
  return false;
}

function isUnit(word: string): bool {
  for (let i = 0; i < UNIT_STEMS.length; i++) {
    if (word.startsWith(UNIT_STEMS[i])) return true;
  }
  return isOneOf(word, SHORT_UNITS);
}
