/** Evaluates `x-kubernetes-validations` as the API server does for a new object. */

import { Optional } from "@marcbachmann/cel-js";
import { orElse } from "../util/errors.ts";
import type { Answer } from "./answer.ts";
import { answerFor } from "./failures.ts";
import { compile } from "./program.ts";
import { readTyped, type TypedJson } from "./values.ts";

export { answerCompilation } from "./compilation.ts";

interface ValidationRule {
  rule?: unknown;
  messageExpression?: unknown;
  optionalOldSelf?: unknown;
}

/** A transition rule applies only to updates, so its answer is null. */
export function answerRules(question: { rules: (ValidationRule | null)[]; self: TypedJson }): (Answer | null)[] {
  let variables: Record<string, unknown> | undefined;
  return question.rules.map((rule) => {
    if (typeof rule?.rule !== "string") return { reason: "it has no expression" };
    try {
      const program = compile(rule.rule);
      if (program.readsOldSelf && rule.optionalOldSelf !== true) return null;
      variables ??= { self: readTyped(question.self), oldSelf: Optional.none() };
      const result = program.run(variables);
      if (typeof result !== "boolean") return { reason: "it gives neither true nor false" };
      return result ? { holds: true } : { holds: false, message: messageOf(rule, variables) };
    } catch (error) {
      return answerFor(error);
    }
  });
}

function messageOf({ messageExpression }: ValidationRule, variables: Record<string, unknown>): string | undefined {
  if (typeof messageExpression !== "string") return undefined;
  // The server, too, falls back on the plain message if the expression fails.
  const message = orElse(() => compile(messageExpression).run(variables), undefined);
  return typeof message === "string" ? message : undefined;
}
