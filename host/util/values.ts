/** Reads values of unknown shape. */

export type Settings = Record<string, unknown>;

export function isMap(value: unknown): value is Settings {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The text may hold secrets, which a parser's own errors would quote. */
export function jsonMapIn(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isMap(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** An empty string counts as none. */
export function textAt(map: unknown, key: string): string | undefined {
  const value = isMap(map) ? map[key] : undefined;
  return typeof value === "string" && value !== "" ? value : undefined;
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
