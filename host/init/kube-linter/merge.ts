/** A rule has one set of parameters, where kube-linter may have several checks of one template. */

import { isDeepStrictEqual } from "node:util";
import { isMap, type Settings } from "../../util/values.ts";
import { refuse } from "./untranslatable.ts";

/** These list what is demanded or forbidden, so they add up. Two lists of what is allowed do not. */
const ADDING_UP = ["keys", "deny", "types"];

/** `setBy` names the checks that gave `earlier`. */
export function mergedParameters(rule: string, earlier: Settings, later: Settings, setBy: string[]): Settings {
  const conflict = (key: string): never =>
    refuse(`${rule} takes one value for ${key}, and ${setBy.join(", ")} gave another`);
  const merged = (first: unknown, second: unknown, keys: string[]): unknown => {
    if (first === undefined || isDeepStrictEqual(first, second)) return second;
    if (!isMap(first) || !isMap(second))
      return ADDING_UP.includes(keys.join(".")) ? [...new Set([first, second].flat())] : conflict(keys.join("."));
    const before = new Map(Object.entries(first));
    const entries = Object.entries(second).map(([key, value]) => [key, merged(before.get(key), value, [...keys, key])]);
    return { ...first, ...Object.fromEntries(entries) };
  };
  // No list of kinds means all of them, so it differs from any list.
  if ("kinds" in earlier !== "kinds" in later) conflict("kinds");
  return merged(earlier, later, []) as Settings;
}
