/** Loads the two evaluators when they are first needed. Browsers get host/library/browser/crd-libraries.ts instead. */
import { createRequire } from "node:module";
import { join } from "node:path";
import { packageRoot } from "../../installation.ts";

let cel: typeof import("./cel/rules.ts") | undefined;

/** The CEL library is an ES module, which early Node 20 cannot require, so it has a bundle of its own. */
export function loadCel(): NonNullable<typeof cel> {
  cel ??= createRequire(import.meta.url)(join(packageRoot, "dist/cel.cjs")) as NonNullable<typeof cel>;
  return cel;
}

export function loadRe2(): Pick<typeof import("re2js"), "RE2JS"> {
  return createRequire(import.meta.url)("re2js");
}
