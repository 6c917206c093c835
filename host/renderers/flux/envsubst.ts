/** This substitutes variables in a text as a Flux Kustomization's `postBuild` does. */

import { type Expression, givesDefault, type Part, parseExpressions, SubstitutionError } from "./expressions.ts";
import { trim } from "./trim.ts";

export { SubstitutionError };

/** This stands for a value that cannot be known. */
export const KEPT: unique symbol = Symbol("kept");

/** `undefined` means that the variable is unset. `hasDefault` tells that Flux's strict mode forgives that. */
export type LookUp = (name: string, use: { hasDefault: boolean }) => string | typeof KEPT | undefined;

/** Nested replacements grow exponentially, so the characters that one text may have read and written are counted. */
const MAX_WORK = 32 * 1024 * 1024;

/** Go maps each character to one character, so "ß" has no upper case. */
function inCase(text: string, isUpper: boolean): string {
  const mapped = [...text].map((character) => {
    const [first = character, ...more] = isUpper ? character.toUpperCase() : character.toLowerCase();
    return isUpper && more.length > 0 ? character : first;
  });
  return mapped.join("");
}

function firstInCase(text: string, isUpper: boolean): string {
  const [first = ""] = text;
  return inCase(first, isUpper) + text.slice(first.length);
}

/** Positions count bytes. One that is no number leaves the value whole. */
function substring(value: string, operands: string[]): string {
  if (!operands.every((operand) => /^[-+]?\d+$/.test(operand))) return value;
  const bytes = Buffer.from(value);
  const [position = 0, length = bytes.length] = operands.map(Number);
  const start = position < 0 ? Math.max(bytes.length + position, 0) : position;
  return bytes.subarray(start, Math.max(start, length < 0 ? bytes.length + length : start + length)).toString();
}

const piecesAround = (value: string, sought: string): string[] =>
  sought === "" ? ["", ...value, ""] : value.split(sought);

function applied(operator: string, value: string, operands: string[]): string {
  if (givesDefault(operator)) return value || operands.join("");
  const [first = "", second] = operands;
  switch (operator) {
    case "length":
      return String(Buffer.byteLength(value));
    case "^":
    case ",":
      return firstInCase(value, operator === "^");
    case "^^":
    case ",,":
      return inCase(value, operator === "^^");
    case ":":
      return substring(value, operands);
    case "#":
    case "##":
      return trim(value, first, "prefix", operator === "##");
    case "%":
    case "%%":
      return trim(value, first, "suffix", operator === "%%");
    case "/":
      return value.replace(first, () => second ?? "");
    case "//":
      return piecesAround(value, first).join(second ?? "");
    case "/#":
      return second !== undefined && value.startsWith(first) ? second + value.slice(first.length) : value;
    case "/%":
      return second !== undefined && value.endsWith(first)
        ? value.slice(0, value.length - first.length) + second
        : value;
    default:
      return value;
  }
}

/** This is known before the operator is applied, and is at least the length of its result. */
function workOf(operator: string, value: string, operands: string[]): number {
  const [first = "", second = ""] = operands;
  const read = operands.reduce((sum, operand) => sum + operand.length, value.length);
  if (operator === "//") return read + piecesAround(value, first).length * second.length;
  return /^[#%]/.test(operator) ? read + value.length * first.length : read;
}

/**
 * An expression that uses a `KEPT` variable at any depth becomes `${NAME}`, with the name of the first such variable.
 * A syntax error throws a `SubstitutionError` before any variable is looked up.
 */
export function envsubst(text: string, lookUp: LookUp): string {
  let work = 0;
  let kept: string | undefined;
  const evaluate = ({ name, operator, operands: parts, offset }: Expression): string => {
    const operands = parts.map((part) => (typeof part === "string" ? part : evaluate(part)));
    const value = lookUp(name, { hasDefault: givesDefault(operator) }) ?? "";
    if (value === KEPT) kept ??= name;
    if (value === KEPT || kept !== undefined) return "";
    work += workOf(operator, value, operands);
    if (work > MAX_WORK)
      throw new SubstitutionError(`the substitution handles more than ${MAX_WORK} characters`, offset);
    return applied(operator, value, operands);
  };
  const substituted = (part: Part): string => {
    if (typeof part === "string") return part;
    kept = undefined;
    const result = evaluate(part);
    return kept === undefined ? result : `\${${kept}}`;
  };
  return parseExpressions(text).map(substituted).join("");
}
