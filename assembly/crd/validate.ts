/** This file holds a decoded value to a schema: its own, or a branch of `allOf` and its kin. */
import { Node } from "../document/node";
import { hasForm } from "../schema/scalars";
import { Form } from "../schema/table";
import { inWords, spell } from "../text/strings";
import { checkEmbeddedResource } from "./embedded";
import { checkJsonKeywords } from "./json-keywords";
import { checkUniqueItems } from "./lists";
import { checkEnum, checkNumber, checkSize, checkString } from "./restrictions";
import { Schema } from "./schema";
import { Value } from "./value";
import { Verdict } from "./verdict";

let stepsLeft: i64 = i64.MAX_VALUE;

/** This gives false if it takes more steps, and the verdict then means nothing. */
export function validateWithin(steps: i32, value: Value, verdict: Verdict): bool {
  stepsLeft = steps;
  validate(value, value.schema, verdict);
  const isDone = stepsLeft >= 0;
  stepsLeft = i64.MAX_VALUE;
  return isDone;
}

export function validate(value: Value, schema: Schema, verdict: Verdict): void {
  if (--stepsLeft < 0) return;
  if (!schema.exists() || !checkType(value, schema, verdict) || !checkEnum(value, schema, verdict)) return;
  const data = value.data;
  if (!data.exists()) return;
  const faultsBefore = verdict.faults.length;
  if (data.isString()) checkString(value, schema, verdict);
  else if (data.isNumber()) checkNumber(value, schema, verdict);
  else if (data.isList()) validateList(value, schema, verdict);
  else if (data.isMap()) validateMap(value, schema, verdict);
  checkJsonKeywords(value, schema, verdict);
  if (verdict.faults.length == faultsBefore && (verdict.isTrial || !value.isFaulty))
    validateBranches(value, schema, verdict);
}

/** The server does not ratchet what a branch of `allOf` and its kin says about a part of a value that has changed. */
function validateChild(child: Value, schema: Schema, verdict: Verdict): void {
  const first = verdict.faults.length;
  validate(child, schema, verdict);
  if (child.isUnchanged && !child.parent!.isUnchanged && schema === child.schema) verdict.ratchet(first);
}

function checkType(value: Value, schema: Schema, verdict: Verdict): bool {
  const data = value.data;
  const form = schema.form;
  if (!data.exists() && schema.isNullable()) return true;
  if (!hasForm(data, form)) verdict.addWrongType(value, form);
  else if ((form != Form.Int64 && form != Form.IntOrString) || data.isString() || data.isInteger()) return true;
  else verdict.add(value, `${value.label} does not fit in 64 bits`, "keep it within ±9223372036854775807");
  return false;
}

function validateList(list: Value, schema: Schema, verdict: Verdict): void {
  checkSize(list, list.children.length, schema.get("minItems"), schema.get("maxItems"), "item", verdict);
  const items = schema.items;
  for (let i = 0; i < list.children.length; i++) validateChild(list.children[i], items, verdict);
  checkUniqueItems(list, schema, verdict);
}

function validateMap(map: Value, schema: Schema, verdict: Verdict): void {
  // An unknown field is pruned, and that the map is then too small is the same fault.
  if (verdict.isTrial || !map.isFaulty)
    checkSize(map, map.children.length, schema.get("minProperties"), schema.get("maxProperties"), "field", verdict);
  for (let name = schema.get("required").firstChild; name !== null; name = name!.next) {
    const key = name.text;
    if (!name.isString() || map.get(key) !== null) continue;
    // The items of a typed list take the first two from it, and a missing name is another rule's.
    if (map.parent === null && (key == "apiVersion" || key == "kind" || key == "metadata")) continue;
    verdict.addMissingField(map, key);
  }
  for (let i = 0; i < map.children.length; i++)
    validateChild(map.children[i], schema.field(map.children[i].key), verdict);
  if (map.parent !== null && schema.isEmbeddedResource()) checkEmbeddedResource(map, verdict);
}

function validateBranches(value: Value, schema: Schema, verdict: Verdict): void {
  for (let branch = schema.get("allOf").firstChild; branch !== null; branch = branch!.next)
    validate(value, Schema.of(branch), verdict);
  if (schema.get("anyOf").size > 0) validateChoice(value, schema.get("anyOf").items(), false, verdict);
  if (schema.get("oneOf").size > 0) validateChoice(value, schema.get("oneOf").items(), true, verdict);
  const forbidden = schema.get("not");
  if (!forbidden.isMap() || !isCertainMatch(tryBranch(value, forbidden, verdict))) return;
  const fields = forbidden.size == 1 ? requiredBy(forbidden) : "";
  if (fields != "") verdict.add(value, `${value.label} must not set ${fields}`, "remove what is forbidden");
  else verdict.add(value, `${value.label} has a form that the CRD forbids`, 'change it; see "not" in the CRD');
}

export function tryBranch(value: Value, branch: Node, verdict: Verdict): Verdict {
  const trial = new Verdict(verdict.report, true);
  validate(value, Schema.of(branch), trial);
  for (let i = 0; i < trial.doubts.length; i++) verdict.doubts.push(trial.doubts[i]);
  return trial;
}

export function isCertainMatch(trial: Verdict): bool {
  return trial.faults.length == 0 && trial.doubts.length == 0;
}

function validateChoice(value: Value, branches: Node[], isExclusive: bool, verdict: Verdict): void {
  const trials: Verdict[] = [];
  for (let i = 0; i < branches.length; i++) trials.push(tryBranch(value, branches[i], verdict));
  const matches = trials.filter((trial) => isCertainMatch(trial)).length;
  const mayMatch = trials.some((trial) => trial.faults.length == 0);
  if (mayMatch && !(isExclusive && matches > 1)) return;

  const label = value.label;
  const howMany = isExclusive ? "exactly one" : "at least one";
  if (branches.every((branch) => branch.size == 1 && requiredBy(branch) != "")) {
    const choices = inWords(
      branches.map<string>((branch) => requiredBy(branch)),
      "or",
    );
    verdict.add(value, `${label} needs ${howMany} of ${choices}`, mayMatch ? "keep only one" : "set one");
  } else if (mayMatch) {
    const message = `${label} fits ${matches} of the CRD's forms, and must fit exactly one`;
    verdict.add(value, message, 'change it; see "oneOf" in the CRD');
  } else {
    const reasons = trials.slice(0, 3).map<string>((trial) => trial.faults[0].message);
    const couldBeMended = trials.some((trial) => trial.couldBeMended);
    const message = `${label} fits none of the CRD's forms: ${reasons.join("; ")}`;
    verdict.add(value, message, `make it fit ${howMany}`, couldBeMended);
  }
}

/** This gives `a`, or `a with b`. */
function requiredBy(branch: Node): string {
  const names = branch.get("required").strings();
  return names.map<string>((name) => spell(name)).join(" with ");
}
