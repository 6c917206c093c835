/** Answers the questions about CRDs and admission policies. Neither evaluator is loaded until it is needed. */

import { getOrSet } from "../util/once.ts";

export function crdRoutes(
  patterns: () => typeof import("./patterns.ts"),
  rules: () => typeof import("./rules.ts"),
): Record<string, (payload: string) => unknown> {
  // The versions of a CRD mostly repeat each other's rules.
  const compiled = new Map<string, object>();
  return {
    "crd/pattern": (payload) => patterns().answerPattern(JSON.parse(payload)),
    "crd/pattern-with-gaps": (payload) => patterns().answerPatternWithGaps(JSON.parse(payload)),
    "crd/compile": (payload) => getOrSet(compiled, payload, () => rules().answerCompilation(JSON.parse(payload))),
    "policy/evaluate": (payload) => rules().answerPolicies(JSON.parse(payload)),
    "crd/rules": (payload) => rules().answerRules(JSON.parse(payload)),
  };
}
