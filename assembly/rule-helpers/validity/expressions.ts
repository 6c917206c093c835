/** This file asks the host whether CEL expressions compile, and words its answers. */
import { JsonWriter } from "../../document/json-writer";
import { hasVariable } from "../../kubernetes/substitution";
import { Node, Severity } from "../../sdk";
import { callHost } from "../../wapc/host-call";
import { Fields } from "./fields";

/** This gives the answer of host/cel/compilation.ts, or a missing node where there is no host to ask. */
export function askToCompile(question: JsonWriter, minor: i32): Node {
  return callHost("wardpack", "crd", "compile", question.key("minor").raw(minor.toString()).close("}")).value;
}

export function severityOf(answer: Node): Severity {
  return answer.get("mayBeNewer").isTrue() ? Severity.Warning : Severity.Error;
}

/** This reports what keeps `expression` from compiling, and says whether there is such a thing. */
export function reportProblem(fields: Fields, expression: Node, answer: Node): bool {
  const problem = answer.get("problem").text;
  if (problem == "") return false;
  fields
    .faultUnshown(expression, problem, "correct the expression", hasVariable(expression.text))
    .atMost(severityOf(answer));
  return true;
}

/**
 * Each must compile with the space-separated `variables`, and give one of the space-separated `results`, if any are
 * named. A variable may be a field of another, as `variables.name` is.
 */
export function checkExpressionsAgainst(expressions: Fields, variables: string, results: string): void {
  for (let i = 0; i < expressions.nodes.length; i++) {
    const expression = expressions.nodes[i];
    if (expression.text == "") continue;
    const question = new JsonWriter().open("{").key("expression").node(expression);
    question.key("variables").string(variables).key("results").string(results);
    reportProblem(expressions, expression, askToCompile(question, expressions.minor));
  }
}

/** A message goes in one line of a reply. */
export function checkMessages(messages: Fields): void {
  messages.mustSatisfy((text) => text == "" || text.trim() != "", "is blank", "fill it in or remove it");
  messages.mustSatisfy((text) => !hasLineBreak(text), "has a line break", "write it on one line");
}

export function hasLineBreak(text: string): bool {
  return text.trim().includes("\n") || text.trim().includes("\r");
}
