/** Checks the options of `loadPack`, which a program without types may get wrong. */

import { UserError } from "../util/errors.ts";
import { suggestion } from "../util/nearest.ts";
import { isMap } from "../util/values.ts";

/** By each option's name: what it takes, in words and as a test. */
export type OptionShapes = Record<string, [expected: string, accepts: (value: unknown) => boolean]>;

export function isName(value: unknown): value is string {
  return typeof value === "string" && value !== "";
}

export function listOf(accepts: (item: unknown) => boolean): (value: unknown) => boolean {
  return (value) => Array.isArray(value) && Array.from(value).every(accepts);
}

export const COMMON_OPTIONS: OptionShapes = {
  settings: ["an object or YAML text", (value) => isMap(value) || typeof value === "string"],
  select: ["a list of rule names", listOf(isName)],
  ignore: ["a list of rule names", listOf(isName)],
  admission: ["true or false", (value) => typeof value === "boolean"],
};

export function requireOptions(options: unknown, shapes: OptionShapes): void {
  if (!isMap(options)) throw new UserError("loadPack takes an object of options");
  const names = Object.keys(shapes);
  for (const [name, value] of Object.entries(options)) {
    const shape = names.includes(name) ? shapes[name] : undefined;
    if (!shape)
      throw new UserError(
        `unknown option "${name}"${suggestion(name, names, `; the options are ${names.join(", ")}`)}`,
      );
    const [expected, accepts] = shape;
    if (value !== undefined && !accepts(value)) throw new UserError(`${name}: expected ${expected}`);
  }
}
