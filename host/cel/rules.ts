/** Evaluates `x-kubernetes-validations` as the API server does. */

import { Optional } from "@marcbachmann/cel-js";
import { orElse } from "../util/errors.ts";
import { once } from "../util/once.ts";
import type { Answer } from "./answer.ts";
import { answerFor } from "./failures.ts";
import { compile } from "./program.ts";
import { readTyped, type TypedJson } from "./values.ts";

export { answerCompilation } from "./compilation.ts";
export { answerPolicies } from "./policies.ts";

interface ValidationRule {
  rule?: unknown;
  messageExpression?: unknown;
  optionalOldSelf?: unknown;
}

interface Question {
  rules: (ValidationRule | null)[];
  self: TypedJson;
  oldSelf?: TypedJson;
}

/** The answer is null for a transition rule that needs an old value and has none. */
export function answerRules(question: Question): ((Answer & { readsOldSelf?: boolean }) | null)[] {
  const self = once(() => readTyped(question.self));
  const oldSelf = once(() => (question.oldSelf === undefined ? undefined : readTyped(question.oldSelf)));
  return question.rules.map((rule) => {
    if (typeof rule?.rule !== "string") return { reason: "it has no expression" };
    const { readsOldSelf, run } = compile(rule.rule);
    const isOptional = rule.optionalOldSelf === true;
    if (readsOldSelf && !isOptional && question.oldSelf === undefined) return null;
    try {
      const old = readsOldSelf || rule.messageExpression ? oldSelf() : undefined;
      const optional = old === undefined ? Optional.none() : Optional.of(old);
      const variables = { self: self(), oldSelf: isOptional || old === undefined ? optional : old };
      const result = run(variables);
      if (typeof result !== "boolean") return { reason: "it gives neither true nor false" };
      return result ? { holds: true } : { holds: false, message: messageOf(rule, variables), readsOldSelf };
    } catch (error) {
      return { ...answerFor(error), readsOldSelf };
    }
  });
}

function messageOf({ messageExpression }: ValidationRule, variables: Record<string, unknown>): string | undefined {
  if (typeof messageExpression !== "string") return undefined;
  // The server, too, falls back on the plain message if the expression fails.
  const message = orElse(() => compile(messageExpression).run(variables), undefined);
  return typeof message === "string" ? message : undefined;
}
