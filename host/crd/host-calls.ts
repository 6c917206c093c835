/** Answers the questions of assembly/crd/host.ts. Neither library is loaded until it is needed. */
import { createRequire } from "node:module";
import { join } from "node:path";
import { packageRoot } from "../installation.ts";
import type { Routes } from "../runtime/router.ts";
import { answerPattern } from "./patterns.ts";

let cel: typeof import("./cel/rules.ts") | undefined;

/** The CEL library is an ES module, which early Node 20 cannot require, so it has a bundle of its own. */
function loadCel(): NonNullable<typeof cel> {
  cel ??= createRequire(import.meta.url)(join(packageRoot, "dist/cel.cjs")) as NonNullable<typeof cel>;
  return cel;
}

export const CRD_ROUTES: Routes = {
  "crd/pattern": (payload) => answerPattern(JSON.parse(payload)),
  "crd/rules": (payload) => loadCel().answerRules(JSON.parse(payload)),
};
