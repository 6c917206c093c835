/** This file checks that the CEL rules of a CRD compile, and fit the API server's budget. */
import { Schema } from "../../../crd/schema";
import { JsonWriter } from "../../../document/json-writer";
import { Node, select } from "../../../sdk";
import { askToCompile, checkMessages, hasLineBreak, reportProblem, severityOf } from "../expressions";
import { Fields } from "../fields";
import { schemaAt } from "./paths";

const RULE_BUDGET: f64 = 10_000_000;
const SCHEMA_BUDGET: f64 = 100_000_000;
const BUDGET_HELP = "add maxItems, maxProperties or maxLength to what it reads, and to the lists around it";
const UNBOUNDED_HELP = "do without string() and orValue() there, since the server knows no size for what they give";
/** These keywords decide a value's type in CEL, and its size. */
const TYPE_KEYWORDS =
  "type|format|enum|maxLength|maxItems|maxProperties|required|x-kubernetes-int-or-string|x-kubernetes-embedded-resource";

/** `schemas` are those below `root` that have rules. */
export function checkRulesOf(schemas: Node[], root: Node, object: Fields): void {
  let total: f64 = 0;
  for (let i = 0; i < schemas.length; i++) total += checkRules(schemas[i], root, object);
  if (total > SCHEMA_BUDGET)
    object.fault(root, "has rules that together cost more than the server allows", BUDGET_HELP);
}

/** This gives the cost of those that fit the budget. */
function checkRules(node: Node, root: Node, object: Fields): f64 {
  const rules = object.only(node).at("x-kubernetes-validations[]");
  rules.mustHave("rule");
  rules
    .since(28)
    .at("reason")
    .mustBeOneOf("FieldValueInvalid FieldValueForbidden FieldValueRequired FieldValueDuplicate");
  checkMessages(rules.at("message"));
  rules.filter((rule) => hasLineBreak(rule.get("rule").text)).mustHave("message");
  const paths = rules.since(28).at("fieldPath").nodes;
  for (let i = 0; i < paths.length; i++) {
    if (!schemaAt(Schema.of(node), paths[i].text).exists())
      object.fault(paths[i], "leads to no field", "write it like .name, from the value that the rule is about");
  }

  const listed = node.get("x-kubernetes-validations");
  const question = new JsonWriter()
    .open("{")
    .key("rules")
    .node(listed)
    .key("isRoot")
    .raw(node === root ? "true" : "false");
  const sources = rules.at("rule|messageExpression").texts.values();
  writeSchema(question.key("schema"), node, sources.join(" "));
  const reply = askToCompile(question, object.minor);
  const bound = mostValues(node, root);
  const count = bound >= 0 ? bound : reply.get("mostValues").number;
  const answers = reply.get("rules").items();
  const items = listed.items();
  let total: f64 = 0;
  for (let i = 0; i < answers.length; i++) {
    const rule = items[i].get("rule");
    const answer = answers[i].get("rule");
    if (reportProblem(object, rule, answer)) continue;
    total += checkCost(rule, answer, count, object);
    const message = items[i].get("messageExpression");
    if (!reportProblem(object, message, answers[i].get("messageExpression")))
      total += checkCost(message, answers[i].get("messageExpression"), 1, object);
    if (answer.get("readsOldSelf").isFalse())
      object.only(items[i]).since(30).at("optionalOldSelf").needs("a rule that reads oldSelf");
    else if (answer.get("readsOldSelf").isTrue() && !isCorrelatable(node, root))
      object.faultUnshown(rule, "reads oldSelf in a list without keys", "set x-kubernetes-list-type: map on the list");
  }
  return total;
}

function checkCost(expression: Node, answer: Node, count: f64, object: Fields): f64 {
  const cost = answer.get("cost").number * count;
  if (cost > RULE_BUDGET) {
    const help = answer.get("isUnbounded").isTrue() ? UNBOUNDED_HELP : BUDGET_HELP;
    object.faultUnshown(expression, "may cost more than the server allows", help).atMost(severityOf(answer));
  }
  return cost <= RULE_BUDGET ? cost : 0;
}

/** This gives the schema of the value that holds those of `node`. Keywords and the names of fields alternate. */
function outerOf(node: Node, root: Node): Node {
  const path: Node[] = [];
  for (let step = node; step !== root; step = step.parent!) path.push(step);
  let outer = root;
  for (let i = path.length - 1; i > 0; i--) {
    if (path[i].key == "properties") i--;
    if (i > 0) outer = path[i];
  }
  return outer;
}

/** This gives how many values an object can have in this place, or -1 below a list or map without a bound. */
function mostValues(node: Node, root: Node): f64 {
  if (node === root) return 1;
  const outer = outerOf(node, root);
  const isList = outer.get("type").is("array");
  const own = isList || outer.has("additionalProperties") ? outer.get(isList ? "maxItems" : "maxProperties").number : 1;
  const above = mostValues(outer, root);
  return above < 0 || Number.isNaN(own) ? -1 : above * max(own, 0);
}

/** The server finds an item's old value only by its keys. */
function isCorrelatable(node: Node, root: Node): bool {
  if (node === root) return true;
  const outer = outerOf(node, root);
  return (outer.get("items") !== node || outer.get("x-kubernetes-list-type").is("map")) && isCorrelatable(outer, root);
}

/** Of the fields, only those that the `sources` may name are written, and those that make up the least size. */
function writeSchema(json: JsonWriter, node: Node, sources: string): void {
  json.open("{");
  const keywords = select(node, TYPE_KEYWORDS);
  for (let i = 0; i < keywords.length; i++) json.key(keywords[i].key).node(keywords[i]);
  if (node.has("default")) json.key("hasDefault").raw("true");
  const inner = select(node, "items|additionalProperties");
  for (let i = 0; i < inner.length; i++) {
    if (inner[i].isMap()) writeSchema(json.key(inner[i].key), inner[i], sources);
  }
  json.key("properties").open("{");
  const fields = node.get("properties").entries();
  const hasEscapes = fields.length > 0 && sources.includes("__");
  for (let i = 0; i < fields.length; i++) {
    const name = fields[i].key;
    if (hasEscapes || sources.includes(name) || node.get("required").includes(name))
      writeSchema(json.key(name), fields[i], sources);
  }
  json.close("}").close("}");
}
