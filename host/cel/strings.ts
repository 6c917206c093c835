/** Implements the functions of strings that the library lacks, or that count UTF-16 units where CEL counts characters. */
import type { RE2JS } from "re2js";
import { indexInList } from "./collections.ts";
import { compilePattern } from "./patterns.ts";
import { expectList, expectParsed, expectText, ServerFailure, Unevaluable } from "./values.ts";

function patternOf(pattern: unknown): RE2JS {
  return expectParsed(compilePattern(expectText(pattern)), "RE2 pattern");
}

function findAll(text: unknown, pattern: unknown, limit = -1n): string[] {
  const matcher = patternOf(pattern).matcher(expectText(text));
  const found: string[] = [];
  while (BigInt(found.length) !== limit && matcher.find()) found.push(matcher.group() ?? "");
  return found;
}

function substring(text: unknown, start: bigint, end?: bigint): string {
  const characters = [...expectText(text)];
  const last = end ?? BigInt(characters.length);
  if (start < 0n || start > last || last > characters.length) throw new ServerFailure("an index is outside the string");
  return characters.slice(Number(start), Number(last)).join("");
}

function indexOf(within: unknown, wanted: unknown, from: bigint | undefined, isLast: boolean): bigint {
  if (Array.isArray(within)) return indexInList(within, wanted, isLast);
  const text = expectText(within);
  // Versions of the server differ on whether this fails.
  if (from !== undefined && from > [...text].length) throw new Unevaluable("a search starts beyond the string");
  const offset = from === undefined ? undefined : substring(text, 0n, from).length;
  const index = isLast ? text.lastIndexOf(expectText(wanted), offset) : text.indexOf(expectText(wanted), offset);
  return BigInt(index < 0 ? -1 : [...text.slice(0, index)].length);
}

function split(text: unknown, separator: string, limit = -1n): string[] {
  const parts = separator === "" ? [...expectText(text)] : expectText(text).split(separator);
  if (limit < 0n || parts.length <= limit) return parts;
  const whole = Number(limit) - 1;
  return whole < 0 ? [] : [...parts.slice(0, whole), parts.slice(whole).join(separator)];
}

function replace(text: unknown, old: string, replacement: string, limit = -1n): string {
  if (old !== "") return split(text, old, limit < 0n ? limit : limit + 1n).join(replacement);
  // The empty string is found before each character, and at the end.
  return [...expectText(text), ""]
    .map((sign, index) => (limit < 0n || index < limit ? replacement : "") + sign)
    .join("");
}

/** JavaScript's own idea of white space differs from Unicode's. */
function trim(text: string): string {
  const characters = [...text];
  const isKept = (sign: string): boolean => !/\p{White_Space}/u.test(sign);
  return characters.slice(characters.findIndex(isKept), characters.findLastIndex(isKept) + 1).join("");
}

export const STRING_FUNCTIONS = {
  matches: (text: unknown, pattern: unknown) => patternOf(pattern).test(expectText(text)),
  find: (text: unknown, pattern: unknown) => findAll(text, pattern, 1n)[0] ?? "",
  findAll,
  substring,
  charAt: (text: unknown, index: bigint) => [...substring(text, index)][0] ?? "",
  indexOf: (within: unknown, wanted: unknown, from?: bigint) => indexOf(within, wanted, from, false),
  lastIndexOf: (within: unknown, wanted: unknown, from?: bigint) => indexOf(within, wanted, from, true),
  lowerAscii: (text: unknown) => expectText(text).replace(/[A-Z]+/g, (letters) => letters.toLowerCase()),
  upperAscii: (text: unknown) => expectText(text).replace(/[a-z]+/g, (letters) => letters.toUpperCase()),
  join: (list: unknown, separator = "") => expectList(list).map(expectText).join(separator),
  split,
  replace,
  trim: (text: unknown) => trim(expectText(text)),
};
