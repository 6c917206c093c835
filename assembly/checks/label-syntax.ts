/** Kubernetes' syntax for the keys and values of labels. */
import { consistsOf, isAlphanumeric, isDigit, isLower } from "../sdk";
import { DOT, isWordCharacter, MINUS } from "../text/ascii";

const LONGEST_NAME = 63;
const LONGEST_PREFIX = 253;

export function isLabelKey(key: string): bool {
  const slash = key.indexOf("/");
  if (slash < 0) return isName(key);
  return isDnsSubdomain(key.substring(0, slash)) && isName(key.substring(slash + 1));
}

export function isDnsLabel(text: string): bool {
  return text.length <= LONGEST_NAME && isDnsPart(text);
}

export function isDnsSubdomain(text: string): bool {
  if (text.length > LONGEST_PREFIX) return false;
  return text.includes(".") ? text.split(".").every((part) => isDnsPart(part)) : isDnsPart(text);
}

export function isLabelValue(value: string): bool {
  return value == "" || isName(value);
}

/** Lower-case letters, digits and inner hyphens, of any length. */
export function isDnsPart(text: string): bool {
  return hasAlphanumericEnds(text) && consistsOf(text, (code) => isLower(code) || isDigit(code) || code == MINUS);
}

function isName(text: string): bool {
  return (
    text.length <= LONGEST_NAME &&
    hasAlphanumericEnds(text) &&
    consistsOf(text, (code) => isWordCharacter(code) || code == MINUS || code == DOT)
  );
}

function hasAlphanumericEnds(text: string): bool {
  return isAlphanumeric(text.charCodeAt(0)) && isAlphanumeric(text.charCodeAt(text.length - 1));
}
