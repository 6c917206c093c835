/** A rule has one set of parameters, where kube-linter may have several checks of one template. */

import { isDeepStrictEqual } from "node:util";
import { isMap, type Settings } from "../../util/values.ts";
import { Untranslatable } from "./untranslatable.ts";

/** The lists of what is demanded or forbidden. Two lists of what is allowed cannot be joined so. */
const ADDING_UP = ["keys", "deny", "types"];

function mergedValue(key: string, earlier: unknown, later: unknown): unknown {
  if (earlier === undefined || isDeepStrictEqual(earlier, later)) return later;
  if (isMap(earlier) && isMap(later)) return mergedMaps(earlier, later, (inner) => `${key}.${inner}`);
  if (ADDING_UP.includes(key)) return [...new Set([earlier, later].flat())];
  throw new Untranslatable(key);
}

function mergedMaps(earlier: Settings, later: Settings, nameOf: (key: string) => string): Settings {
  const before = new Map(Object.entries(earlier));
  const merged = Object.entries(later).map(([key, value]) => [key, mergedValue(nameOf(key), before.get(key), value)]);
  return { ...earlier, ...Object.fromEntries(merged) };
}

/** `setBy` names the checks that gave `earlier`. */
export function mergedParameters(rule: string, earlier: Settings, later: Settings, setBy: string[]): Settings {
  try {
    // No list of kinds means all of them, so it differs from any list.
    if ("kinds" in earlier !== "kinds" in later) throw new Untranslatable("kinds");
    return mergedMaps(earlier, later, (key) => key);
  } catch (error) {
    if (!(error instanceof Untranslatable)) throw error;
    throw new Untranslatable(`${rule} takes one value for ${error.message}, and ${setBy.join(", ")} gave another`);
  }
}
