/** This file checks the keywords that JSON Schema has and a CRD lacks. The host gathers them under `x-json-schema`. */
import { Node } from "../document/node";
import { keyOf } from "../document/repeated";
import { whereIs } from "../schema/wording";
import { suggestion } from "../text/nearest";
import { quote } from "../text/strings";
import { askAboutPattern, whyUnknown } from "./host-calls";
import { Schema } from "./schema";
import { isCertainMatch, tryBranch, validate } from "./validate";
import { Value } from "./value";
import { Verdict } from "./verdict";

export function checkJsonKeywords(value: Value, schema: Schema, verdict: Verdict): void {
  const keywords = Schema.of(schema.get("x-json-schema"));
  if (!keywords.exists()) return;
  if (value.data.isList()) checkItems(value, keywords, verdict);
  for (let i = 0; value.data.isMap() && i < value.children.length; i++) {
    checkName(value.children[i], keywords.get("propertyNames"), verdict);
    checkField(value.children[i], schema, keywords, verdict);
  }
  if (!keywords.get("if").isMap()) return;
  const trial = tryBranch(value, keywords.get("if"), verdict);
  if (isCertainMatch(trial)) validate(value, Schema.of(keywords.get("then")), verdict);
  else if (!trial.couldBeMended) validate(value, Schema.of(keywords.get("else")), verdict);
}

function checkItems(list: Value, keywords: Schema, verdict: Verdict): void {
  const wanted = keywords.get("contains");
  let next = keywords.get("prefixItems").firstChild;
  let hasWanted = !wanted.isMap();
  for (let i = 0; i < list.children.length; i++) {
    validate(list.children[i], Schema.of(next !== null ? next : keywords.get("additionalItems")), verdict);
    if (next !== null) next = next.next;
    hasWanted = hasWanted || tryBranch(list.children[i], wanted, verdict).faults.length == 0;
  }
  if (!hasWanted) verdict.add(list, `${list.label} lacks an item that it must have`, 'see "contains" in the schema');
}

function checkName(field: Value, allowed: Node, verdict: Verdict): void {
  if (!allowed.isMap() || !field.place.isWritten()) return;
  const key = keyOf(field.place);
  if (tryBranch(new Value(key, key, field.schema, field.parent, field.key), allowed, verdict).faults.length == 0)
    return;
  const message = `the key ${quote(field.key)} is not allowed ${whereIs(field.place)}`;
  verdict.add(field, message, 'rename it; see "propertyNames" in the schema', false, key);
}

function checkField(field: Value, schema: Schema, keywords: Schema, verdict: Verdict): void {
  if (!field.place.isWritten()) return;
  let isKnown = schema.property(field.key).exists();
  for (let entry = keywords.get("patternProperties").firstChild; entry !== null; entry = entry!.next) {
    const answer = askAboutPattern(keyOf(entry), keyOf(field.place));
    if (whyUnknown(answer) != "") verdict.doubt(field, `the pattern ${quote(entry.key)}`, whyUnknown(answer));
    if (answer.get("holds").isTrue()) validate(field, Schema.of(entry), verdict);
    isKnown = isKnown || !answer.get("holds").isFalse();
  }
  const isOfAnyObject = field.key == "apiVersion" || field.key == "kind" || field.key == "metadata";
  if (isKnown || (isOfAnyObject && field.parent!.isResource())) return;
  const others = keywords.get("additionalProperties");
  validate(field, Schema.of(others), verdict);
  if (!others.isFalse()) return;
  const names = schema.properties.entries().map<string>((property) => property.key);
  const message = `unknown field ${quote(field.key)} ${whereIs(field.place)}${suggestion(field.key, names, "")}`;
  verdict.add(field, message, "remove it, or check its spelling and indentation", false, keyOf(field.place));
}
