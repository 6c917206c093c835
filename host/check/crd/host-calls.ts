/** Answers the questions of assembly/crd/host.ts. Neither library is loaded until it is needed. */
import type { Routes } from "../../runtime/router.ts";
import { loadCel } from "./libraries.ts";
import { answerPatternWithGaps } from "./pattern-gaps.ts";
import { answerPattern } from "./patterns.ts";

export const CRD_ROUTES: Routes = {
  "crd/pattern": (payload) => answerPattern(JSON.parse(payload)),
  "crd/pattern-with-gaps": (payload) => answerPatternWithGaps(JSON.parse(payload)),
  "crd/rules": (payload) => loadCel().answerRules(JSON.parse(payload)),
};
