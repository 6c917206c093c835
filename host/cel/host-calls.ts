/** Answers the questions of assembly/crd/host-calls.ts. Neither evaluator is loaded until it is needed. */

export function crdRoutes(
  patterns: () => typeof import("./patterns.ts"),
  rules: () => typeof import("./rules.ts"),
): Record<string, (payload: string) => unknown> {
  return {
    "crd/pattern": (payload) => patterns().answerPattern(JSON.parse(payload)),
    "crd/pattern-with-gaps": (payload) => patterns().answerPatternWithGaps(JSON.parse(payload)),
    "crd/rules": (payload) => rules().answerRules(JSON.parse(payload)),
  };
}
