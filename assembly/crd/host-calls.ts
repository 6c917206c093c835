/** Asks the host about patterns and CEL rules, since RE2 and CEL would outweigh the module. */
import { JsonWriter } from "../document/json-writer";
import { Node } from "../document/node";
import { callHost } from "../wapc/host-call";
import { writeTyped } from "./typed-json";
import { Value } from "./value";

const NO_EVALUATOR = "this host evaluates no patterns and no CEL";

/** The host answers that it holds, that it does not, or that it cannot tell. */
export class Answer {
  constructor(private readonly reply: Node) {}

  isUnknown(): bool {
    return !this.reply.get("holds").isBool();
  }

  holds(): bool {
    return this.reply.get("holds").isTrue();
  }

  /** Says why it cannot tell. */
  get reason(): string {
    return this.reply.has("reason") ? this.reply.get("reason").text : NO_EVALUATOR;
  }

  /** Says why the rule fails as it runs, or "". */
  get failure(): string {
    return this.reply.get("failure").text;
  }

  /** Gives the absent field that it read, written as a `fieldPath`; or "". */
  get absent(): string {
    return this.reply.get("absent").text;
  }

  /** Gives the result of the rule's `messageExpression`, or "". */
  get message(): string {
    return this.reply.get("message").text;
  }
}

export function askAboutPattern(pattern: Node, text: Node): Answer {
  const question = new JsonWriter().open("{").key("pattern").node(pattern).key("text").node(text).close("}");
  return new Answer(callHost("wardpack", "crd", "pattern", question).value);
}

/** Says whether some text between the `literals` would make them match. */
export function couldMatch(pattern: Node, literals: string[]): bool {
  if (literals.length == 1) return false;
  const question = new JsonWriter().open("{").key("pattern").node(pattern).key("literals").strings(literals).close("}");
  return new Answer(callHost("wardpack", "crd", "pattern-with-gaps", question).value).holds();
}

/** Gives one answer for each rule, or none for a rule that applies only to updates. */
export function askAboutRules(rules: Node, self: Value): Array<Answer | null> {
  const question = new JsonWriter().open("{").key("rules").node(rules).key("self");
  writeTyped(question, self);
  const replies = callHost("wardpack", "crd", "rules", question.close("}")).value.items();
  const answers: Array<Answer | null> = [];
  for (let i = 0; i < rules.size; i++) {
    if (i >= replies.length) answers.push(new Answer(Node.missing()));
    else answers.push(replies[i].exists() ? new Answer(replies[i]) : null);
  }
  return answers;
}
