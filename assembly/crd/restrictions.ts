/** This file checks enums, bounds, lengths, formats and patterns. Each value gets one finding at most. */

import { Node } from "../document/node";
import { isNamedAsCredential } from "../kubernetes/secrets";
import { couldBecomeOneOf, couldMeet, literalsOf } from "../kubernetes/substitution";
import { reportBadChoice } from "../schema/wording";
import { byteAt } from "../text/ascii";
import { quote, spell } from "../text/strings";
import { exampleOfUnmetFormat } from "./formats";
import { askAboutPattern, couldMatch, whyUnknown } from "./host-calls";
import { identityOfNode, identityOfValue } from "./identity";
import { Schema } from "./schema";
import { Value } from "./value";
import { Verdict } from "./verdict";

/** This says whether the value is one of the choices, if there are any. */
export function checkEnum(value: Value, schema: Schema, verdict: Verdict): bool {
  const choices = schema.get("enum");
  if (choices.size == 0 || isAmong(value, choices)) return true;
  if (verdict.isTrial || value.data.size > 0 || isNamedAsCredential(value.place)) {
    const message = `${value.label} is none of the values that the CRD allows`;
    verdict.add(value, message, 'use one of its "enum"', couldBecomeOneOf(value.data.text, choices.strings()));
  } else {
    const listed = choices.items().filter((choice) => choice.exists());
    const texts = listed.map<string>((choice) => (choice.text != "" ? spell(choice.text) : choice.shown));
    reportBadChoice(verdict.reportOn(value), value.place, texts);
  }
  return false;
}

function isAmong(value: Value, choices: Node): bool {
  if (value.data.isString()) return choices.includes(value.data.text);
  const identity = identityOfValue(value);
  for (let choice = choices.firstChild; choice !== null; choice = choice!.next) {
    // The server finds null in no enum, not even one that lists it.
    if (choice.exists() && identityOfNode(choice) == identity) return true;
  }
  return false;
}

export function checkNumber(value: Value, schema: Schema, verdict: Verdict): void {
  const number = value.data.number;
  const least = schema.get("minimum");
  const most = schema.get("maximum");
  const factor = schema.get("multipleOf");
  if (schema.get("exclusiveMinimum").isTrue() && number <= limitFor(number, least))
    reportNumber(value, `not above ${least.shown}`, "raise it", verdict);
  else if (number < limitFor(number, least))
    reportNumber(value, `below the minimum of ${least.shown}`, `raise it to ${least.shown} or more`, verdict);
  else if (schema.get("exclusiveMaximum").isTrue() && number >= limitFor(number, most))
    reportNumber(value, `not below ${most.shown}`, "lower it", verdict);
  else if (number > limitFor(number, most))
    reportNumber(value, `above the maximum of ${most.shown}`, `lower it to ${most.shown} or less`, verdict);
  else if (limitFor(number, factor) > 0 && !isNearlyWhole(number / limitFor(number, factor)))
    reportNumber(value, `no multiple of ${factor.shown}`, "round it to one", verdict);
}

/** The server holds a whole number to the whole part of a limit. NaN if there is none. */
function limitFor(number: f64, limit: Node): f64 {
  return number == trunc(number) ? trunc(limit.number) : limit.number;
}

function reportNumber(value: Value, fault: string, help: string, verdict: Verdict): void {
  verdict.add(value, `${value.label} is ${value.holdsSecret() ? "" : `${value.data.shown}, which is `}${fault}`, help);
}

/** This applies the server's tolerance for the rounding of floats. */
function isNearlyWhole(number: f64): bool {
  return abs(number - Math.round(number)) <= 1e-9 * abs(number);
}

/** This says whether `size` of `unit` is within the bounds, which may be missing. */
export function checkSize(value: Value, size: i32, least: Node, most: Node, unit: string, verdict: Verdict): bool {
  const isShort = <f64>size < least.number;
  if (!isShort && !(<f64>size > most.number)) return true;
  const found = `${value.label} has ${size} ${unit}${size == 1 ? "" : "s"}`;
  const bound = isShort ? `below the minimum of ${least.shown}` : `above the maximum of ${most.shown}`;
  const help = isShort ? `give it ${least.shown} or more` : `cut it to ${most.shown} or fewer`;
  const literals = literalsOf(value.data.text);
  verdict.add(value, `${found}, ${bound}`, help, literals.length > 1 && !(<f64>literals.join("").length > most.number));
  return false;
}

/** Free text may hold anything, so these messages never show it. */
export function checkString(value: Value, schema: Schema, verdict: Verdict): void {
  const least = schema.get("minLength");
  const most = schema.get("maxLength");
  const isBounded = least.exists() || most.exists();
  if (isBounded && !checkSize(value, countCharacters(value.data), least, most, "character", verdict)) return;

  const format = schema.get("format");
  const example = format.isString() ? exampleOfUnmetFormat(format.text, value.data.text) : "";
  if (example != "") {
    const message = `${value.label} is not in the format ${format.shown}`;
    const text = value.data.text;
    const couldBeMended = couldMeet(text, example, format.text, (text, name) => exampleOfUnmetFormat(name, text) == "");
    verdict.add(value, message, `write it like ${quote(example)}`, couldBeMended);
    return;
  }
  const pattern = schema.get("pattern");
  if (pattern.text == "") return;
  const answer = askAboutPattern(pattern, value.data);
  if (whyUnknown(answer) != "") verdict.doubt(value, `the pattern ${pattern.shown}`, whyUnknown(answer));
  else if (!answer.get("holds").isTrue()) {
    const message = `${value.label} does not match the pattern ${pattern.shown}`;
    verdict.add(value, message, "change it to match", couldMatch(pattern, literalsOf(value.data.text)));
  }
}

function countCharacters(text: Node): i32 {
  let count = 0;
  for (let i = 0; i < text.dataSize; i++) count += (byteAt(text.data + i) & 0xc0) != 0x80 ? 1 : 0;
  return count;
}
