/** Reads values of unknown shape. */
import { orElse } from "./errors.ts";

export type Settings = Record<string, unknown>;

export function isMap(value: unknown): value is Settings {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isString(value: unknown): value is string {
  return typeof value === "string";
}

export function isNonEmptyString(value: unknown): value is string {
  return isString(value) && value !== "";
}

export function isListOf<T>(accepts: (item: unknown) => item is T, fewest = 0): (value: unknown) => value is T[] {
  return (value): value is T[] => Array.isArray(value) && value.length >= fewest && Array.from(value).every(accepts);
}

/** The text may hold secrets, which a parser's own errors would quote. */
export function jsonMapIn(text: string): Record<string, unknown> | undefined {
  const value: unknown = orElse(() => JSON.parse(text), undefined);
  return isMap(value) ? value : undefined;
}

/** An empty string counts as none. */
export function textAt(map: unknown, key: string): string | undefined {
  const value = isMap(map) ? map[key] : undefined;
  return isNonEmptyString(value) ? value : undefined;
}

/** `path` has dots between its keys, as in `status.phase`. */
export function valueAt(object: unknown, path: string): unknown {
  return path.split(".").reduce((value, key) => (isMap(value) ? value[key] : undefined), object);
}

export function numberAt(object: unknown, path: string): number | undefined {
  const value = valueAt(object, path);
  return typeof value === "number" ? value : undefined;
}

export function listAt(object: unknown, path: string): unknown[] {
  const value = valueAt(object, path);
  return Array.isArray(value) ? value : [];
}

/** Compares values that JSON can hold, several times faster than Node's general comparison. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null || a === b) return a === b;
  const [own, other] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  const keys = Object.keys(own);
  if (Array.isArray(a) !== Array.isArray(b) || keys.length !== Object.keys(other).length) return false;
  return keys.every((key) => Object.hasOwn(other, key) && isSameJson(own[key], other[key]));
}
