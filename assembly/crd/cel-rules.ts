/** This file words and places the `x-kubernetes-validations` that the host finds not to hold. */
import { Node } from "../document/node";
import { Finding } from "../findings/finding";
import { hasVariable } from "../kubernetes/substitution";
import { placeOf } from "../schema/wording";
import { DOT, isWhitespace, isWordCharacter, OPEN_BRACKET } from "../text/ascii";
import { quote, skipWhile, wordsOf } from "../text/strings";
import { changedPlace, changesVariable } from "./changes";
import { askAboutRules, whyUnknown } from "./host-calls";
import { Value } from "./value";
import { Verdict } from "./verdict";

const LONGEST_MESSAGE = 400;

/** Like the server, this leaves out the rules about a value that is null, or faulty already. */
export function checkRules(value: Value, verdict: Verdict): void {
  if (!value.schema.exists() || !value.data.exists()) return;
  for (let i = 0; i < value.children.length; i++) checkRules(value.children[i], verdict);
  const listed = value.schema.get("x-kubernetes-validations");
  if (!listed.isList() || listed.size == 0 || value.isFaulty) return;

  const rules = listed.items();
  const answers = askAboutRules(listed, value);
  for (let i = 0; i < rules.length; i++) {
    const answer = answers.at(i);
    if ((answer.isWritten() && !answer.exists()) || answer.get("holds").isTrue()) continue;
    const readsOldSelf = answer.get("readsOldSelf").isTrue();
    if (whyUnknown(answer) != "") verdict.doubt(value, describe(rules[i]), whyUnknown(answer));
    else if (readsOldSelf && isInUpdate(value)) reportTransition(value, rules[i], answer, verdict);
    else if (answer.get("failure").text != "") reportFailure(value, rules[i], answer, verdict);
    else {
      reportBroken(value, rules[i], answer, verdict);
      if (value.isUnchanged) verdict.ratchet(verdict.faults.length - 1);
    }
  }
}

function isInUpdate(value: Value): bool {
  return value.parent !== null ? isInUpdate(value.parent!) : value.old !== null;
}

function describe(rule: Node): string {
  return `the rule ${quote(oneLine(rule.get("rule").text))}`;
}

export function oneLine(text: string): string {
  return wordsOf(text, (code) => !isWhitespace(code)).join(" ");
}

/** This gives the rule's own message, or "" if it has none. */
function messageOf(value: Value, rule: Node, answer: Node): string {
  const old = value.old;
  // A computed message may quote any part of either value.
  const computed = value.holdsSecret() || (old !== null && old.holdsSecret()) ? "" : answer.get("message").text;
  return asClause(computed != "" ? computed : rule.get("message").text);
}

/** This fits an author's message into a finding's. */
export function asClause(message: string): string {
  let said = oneLine(message);
  if (said.length > LONGEST_MESSAGE) said = `${said.substring(0, LONGEST_MESSAGE)}…`;
  return said.endsWith(".") ? said.slice(0, -1) : said;
}

function reportBroken(value: Value, rule: Node, answer: Node, verdict: Verdict): void {
  const said = messageOf(value, rule, answer);
  const place = follow(value.place, rule.get("fieldPath").text);
  const broken = said != "" ? `a rule of the CRD: ${said}` : describe(rule);
  const help = said != "" ? `satisfy ${describe(rule)}` : "change it so that the rule holds";
  relate(verdict.remark(place, `${placeOf(place)} breaks ${broken}`, help), value, rule.get("rule").text);
}

function reportTransition(value: Value, rule: Node, answer: Node, verdict: Verdict): void {
  const words = wordsOf(rule.get("rule").text, isWordCharacter);
  const old = value.old;
  if (value.parent === null && verdict.dropsStatus && words.includes("status")) {
    verdict.doubt(value, describe(rule), "it reads the status, which only the cluster has");
    return;
  }
  if (old !== null && !verdict.isFinal && changesVariable(value, old, words)) {
    verdict.doubt(value, describe(rule), "it compares a value that holds a variable");
    return;
  }
  const path = rule.get("fieldPath").text;
  const place = path != "" ? follow(value.place, path) : changedPlace(value, words);
  const said = messageOf(value, rule, answer);
  const failure = answer.get("failure").text;
  const broken = said != "" ? `a rule of the CRD: ${said}` : describe(rule);
  const effect = failure != "" ? `makes ${describe(rule)} fail: ${failure}` : `breaks ${broken}`;
  verdict.transitions
    .add(place, `the update of ${placeOf(place)} ${effect}`)
    .help("undo the change, or delete the object and create it anew")
    .allowingForVariables(!verdict.isFinal && readsValueOfVariable(value, rule.get("rule").text));
}

/** The server refuses an object on which a rule fails, just as one that breaks it. */
function reportFailure(value: Value, rule: Node, answer: Node, verdict: Verdict): void {
  const absent = follow(value.place, answer.get("absent").text);
  const isAbsent = absent !== value.place;
  const place = isAbsent ? absent : follow(value.place, rule.get("fieldPath").text);
  const cause = isAbsent
    ? `is not set, but ${describe(rule)} reads it`
    : `makes ${describe(rule)} fail: ${answer.get("failure").text}`;
  const help = isAbsent ? "set it, or guard the CRD's rule with has()" : "change it so that the rule can be evaluated";
  const fault = verdict.remark(place, `${placeOf(place)} ${cause}`, help);
  if (isAbsent) fault.explaining(absent);
  relate(fault, value, rule.get("rule").text);
}

function relate(fault: Finding, value: Value, expression: string): void {
  fault.related = [];
  addNamedFields(value, wordsOf(expression, isWordCharacter), fault.related!);
  fault.allowingForVariables(readsValueOfVariable(value, expression));
}

/** A rule may hold once a variable is filled in, if it reads the value and does not merely ask whether there is one. */
function readsValueOfVariable(value: Value, expression: string): bool {
  const pieces = expression.split("has(").map<string>((piece, i) => piece.substring(i > 0 ? piece.indexOf(")") : 0));
  return readsVariable(value, wordsOf(pieces.join(" "), isWordCharacter));
}

function readsVariable(value: Value, words: string[]): bool {
  const hasFields = value.schema.properties.exists() || value.isResource();
  for (let i = 0; i < value.children.length; i++) {
    const child = value.children[i];
    if ((!hasFields || words.includes(child.key)) && readsVariable(child, words)) return true;
  }
  return hasVariable(value.data.text);
}

/** This gives the node at a path such as `.spec['a.b']`. */
function follow(start: Node, path: string): Node {
  let node = start;
  for (let at = 0; at < path.length; ) {
    const isQuoted = path.charAt(at) == "[";
    const end = isQuoted
      ? path.indexOf("']", at)
      : skipWhile(path, at + 1, (code) => code != DOT && code != OPEN_BRACKET);
    if (end < 0) return start;
    node = node.get(path.substring(at + (isQuoted ? 2 : 1), end));
    at = isQuoted ? end + 2 : end;
  }
  return node.exists() || start.isMap() ? node : start;
}

/** This adds the value, and the fields below it that the rule names. */
function addNamedFields(value: Value, words: string[], related: Node[]): void {
  related.push(value.place);
  for (let i = 0; i < value.children.length; i++) {
    const child = value.children[i];
    if (value.data.isList() || words.includes(child.key)) addNamedFields(child, words, related);
  }
  for (let i = 0; i < words.length; i++) {
    if (value.schema.property(words[i]).exists() && value.get(words[i]) === null)
      related.push(value.place.get(words[i]));
  }
}
