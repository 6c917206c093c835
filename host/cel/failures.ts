/** Tells an error that the API server meets too, and refuses the object for, from one that is only this evaluator's. */
import { type ASTNode, TypeError as CelTypeError, EvaluationError, ParseError } from "@marcbachmann/cel-js";
import type { Answer } from "./answer.ts";
import { ServerFailure, Unevaluable } from "./values.ts";

/** The library's messages may quote a value, so only their codes are used. */
const FAILURES: Record<string, string> = {
  no_such_key: "it reads a field or key that is not set",
  index_out_of_bounds: "an index is outside the list",
  division_by_zero: "it divides by zero",
  modulo_by_zero: "it divides by zero",
  numeric_overflow: "a number overflows",
  optional_value_missing: "it reads an optional value that is not set",
  int_conversion_error: "a value is no whole number",
  uint_conversion_error: "a value is no unsigned number",
  double_conversion_error: "a value is no number",
  bool_conversion_error: "a value is no boolean",
};

export function failureOf(error: unknown): string | undefined {
  if (error instanceof ServerFailure) return error.message;
  return error instanceof EvaluationError ? FAILURES[error.code] : undefined;
}

/** Gives `.a.b` for `self.a.b`. A key in brackets may come from the object, and an escaped name is not the field's own. */
function fieldPathOf(node: ASTNode | undefined): string | undefined {
  if (node?.op === "id") return node.args === "self" ? "" : undefined;
  if (node?.op !== "." || node.args[1].includes("__")) return undefined;
  const above = fieldPathOf(node.args[0]);
  return above === undefined ? undefined : `${above}.${node.args[1]}`;
}

export function answerFor(error: unknown): Answer {
  const failure = failureOf(error);
  if (failure && error instanceof EvaluationError && error.code === "no_such_key") {
    const { node } = error;
    const named = node?.op === "." ? `it reads the field ${node.args[1]}, which is not set` : failure;
    return { holds: false, failure: named, absent: fieldPathOf(node) };
  }
  if (failure) return { holds: false, failure };
  if (error instanceof Unevaluable) return { reason: error.message };
  if (error instanceof EvaluationError || error instanceof CelTypeError || error instanceof ParseError) {
    return { reason: `it fails with "${error.code.replaceAll("_", " ")}"` };
  }
  return { reason: "a function was given a value that it does not take" };
}
