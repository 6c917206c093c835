/** This file asks the host about patterns and CEL rules, since RE2 and CEL would outweigh the module. */
import { JsonWriter } from "../document/json-writer";
import { Node } from "../document/node";
import { callHost } from "../wapc/host-call";
import { writeTyped } from "./typed-json";
import { Value } from "./value";

const NO_EVALUATOR = "this host evaluates no patterns and no CEL";

/** An answer has the boolean `holds`, unless the host cannot tell. This gives the reason for that, or else "". */
export function whyUnknown(answer: Node): string {
  if (answer.get("holds").isBool()) return "";
  return answer.get("reason").text != "" ? answer.get("reason").text : NO_EVALUATOR;
}

export function askAboutPattern(pattern: Node, text: Node): Node {
  const question = new JsonWriter().open("{").key("pattern").node(pattern).key("text").node(text).close("}");
  return callHost("wardpack", "crd", "pattern", question).value;
}

/** This says whether some text between the `literals` would make them match. */
export function couldMatch(pattern: Node, literals: string[]): bool {
  if (literals.length == 1) return false;
  const question = new JsonWriter().open("{").key("pattern").node(pattern).key("literals").strings(literals).close("}");
  return callHost("wardpack", "crd", "pattern-with-gaps", question).value.get("holds").isTrue();
}

/**
 * This gives a list with an answer for each rule, which is null for one that lacks its old value. An answer may
 * have the `message` that was computed, or the `failure` of the rule and the `absent` field that it read, as a
 * `fieldPath`. It says whether the rule `readsOldSelf`.
 */
export function askAboutRules(rules: Node, self: Value): Node {
  const question = new JsonWriter().open("{").key("rules").node(rules).key("self");
  writeTyped(question, self);
  const old = self.old;
  if (old !== null && old.data.exists()) writeTyped(question.key("oldSelf"), old);
  return callHost("wardpack", "crd", "rules", question.close("}")).value;
}
