/** Checks the options of `loadPack`, which a program without types may get wrong. */

import { UserError } from "../util/errors.ts";
import { requireKnown } from "../util/nearest.ts";
import { isListOf, isMap, isNonEmptyString } from "../util/values.ts";

/** Each option's name leads to what it takes, in words and as a test. */
export type OptionShapes = Record<string, [expected: string, accepts: (value: unknown) => boolean]>;

export const COMMON_OPTIONS: OptionShapes = {
  settings: ["an object or YAML text", (value) => isMap(value) || typeof value === "string"],
  select: ["a list of rule names", isListOf(isNonEmptyString)],
  ignore: ["a list of rule names", isListOf(isNonEmptyString)],
  admission: ["true or false", (value) => typeof value === "boolean"],
};

export function requireOptions(options: unknown, shapes: OptionShapes): void {
  if (!isMap(options)) throw new UserError("loadPack takes an object of options");
  const names = Object.keys(shapes);
  requireKnown(Object.keys(options), names, "unknown option", `; the options are ${names.join(", ")}`);
  for (const [name, [expected, accepts]] of Object.entries(shapes))
    if (options[name] !== undefined && !accepts(options[name])) throw new UserError(`${name}: expected ${expected}`);
}
