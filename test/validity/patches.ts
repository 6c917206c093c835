/** Applies the merge patches in which the checks and the updates are written. */
import type { Manifest } from "./corpus.ts";

function merged(target: unknown, patch: unknown): unknown {
  if (typeof patch !== "object" || patch === null || Array.isArray(patch) || "×" in patch) return patch;
  const result: Manifest = typeof target === "object" && !Array.isArray(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = merged(result[key], value);
  }
  return result;
}

export function changed(object: Manifest, [step, ...rest]: string[], patch: unknown): Manifest {
  if (step === undefined) return merged(object, patch) as Manifest;
  return Object.assign(Array.isArray(object) ? [...object] : { ...object }, {
    [step]: changed(object[step] ?? {}, rest, patch),
  });
}

export function expanded(value: unknown): unknown {
  if (value === "$null") return null;
  if (typeof value === "string") return value.replace(/(.)×(\d+)/g, (_, letter, count) => letter.repeat(count));
  if (Array.isArray(value)) return value.map(expanded);
  if (typeof value !== "object" || value === null) return value;
  const { "×": count, of: item } = value as Manifest;
  if (!count) return Object.fromEntries(Object.entries(value).map((entry) => entry.map(expanded)));
  const numbered = (index: number) => JSON.stringify(item).replaceAll('"#"', `${index}`).replaceAll("#", `${index}`);
  return Array.from({ length: count }, (_, index) => expanded(JSON.parse(numbered(index + 1))));
}
