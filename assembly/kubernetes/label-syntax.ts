/** This file knows Kubernetes' syntax for the keys and values of labels. */
import { DOT, isAlphanumeric, isDigit, isLower, MINUS, SLASH, UNDERSCORE } from "../text/ascii";
import { nextUnit, unitAt } from "../text/units";

const LONGEST_NAME = 63;
const LONGEST_PREFIX = 253;

export function isLabelKey(key: string): bool {
  const slash = nextUnit(key, SLASH, 0, key.length);
  return slash == key.length ? isNameFrom(key, 0) : isSubdomainUpTo(key, slash) && isNameFrom(key, slash + 1);
}

export function isDnsLabel(text: string): bool {
  return text.length <= LONGEST_NAME && isDnsPart(text);
}

export function isDnsSubdomain(text: string): bool {
  return isSubdomainUpTo(text, text.length);
}

export function isLabelValue(value: string): bool {
  return value.length == 0 || isNameFrom(value, 0);
}

/** This accepts lower-case letters, digits and inner hyphens, of any length. */
export function isDnsPart(text: string): bool {
  return isPartBetween(text, 0, text.length);
}

function isSubdomainUpTo(text: string, end: i32): bool {
  if (end > LONGEST_PREFIX) return false;
  for (let start = 0; start <= end; ) {
    const dot = nextUnit(text, DOT, start, end);
    if (!isPartBetween(text, start, dot)) return false;
    start = dot + 1;
  }
  return true;
}

function isPartBetween(text: string, start: i32, end: i32): bool {
  for (let i = start; i < end; i++) {
    const code = unitAt(text, i);
    if (!isLower(code) && !isDigit(code) && (code != MINUS || i == start || i == end - 1)) return false;
  }
  return end > start;
}

function isNameFrom(text: string, start: i32): bool {
  const end = text.length;
  if (end == start || end - start > LONGEST_NAME) return false;
  for (let i = start; i < end; i++) {
    const code = unitAt(text, i);
    if (inline.always(isAlphanumeric(code))) continue;
    if (i == start || i == end - 1 || (code != MINUS && code != UNDERSCORE && code != DOT)) return false;
  }
  return true;
}
