/** This file holds the defaults in a CRD to their own schemas. */
import { checkRules } from "../../../crd/cel-rules";
import { Schema } from "../../../crd/schema";
import { validate } from "../../../crd/validate";
import { Value } from "../../../crd/value";
import { Verdict } from "../../../crd/verdict";
import { keyOf } from "../../../document/repeated";
import { isOneOf, Node, Report } from "../../../sdk";
import { Fields } from "../fields";

export function checkDefault(node: Node, root: Node, object: Fields, report: Report): void {
  if (!isValidated(node, root)) return;
  const schema = Schema.of(node);
  const verdict = new Verdict(report);
  // A value without a parent would be taken for a whole resource.
  const holder = new Value(node, node, schema, null, "");
  const value = decoded(node.get("default"), schema, holder, false, object);
  validate(value, schema, verdict);
  checkRules(value, verdict);
  for (let i = 0; i < verdict.faults.length; i++) report.findings.push(verdict.faults[i]);
}

/** The server passes over the defaults below `additionalProperties`, and has other checks for those in metadata. */
function isValidated(node: Node, root: Node): bool {
  for (let step = node; step !== root; step = step.parent!) {
    if (isOneOf(step.key, "additionalProperties metadata")) return false;
  }
  return true;
}

/** Unlike an object, a default is neither pruned nor given the defaults below it. */
function decoded(data: Node, schema: Schema, parent: Value, keepsUnknown: bool, object: Fields): Value {
  const value = new Value(data, data, schema, parent, data.parent!.isList() ? "" : data.key);
  const keeps = keepsUnknown || schema.preservesUnknownFields() || !schema.exists();
  for (let child = data.firstChild; child !== null; child = child!.next) {
    const inner = data.isList() ? schema.items : schema.field(child.key);
    const isImplied = schema.isEmbeddedResource() && isOneOf(child.key, "apiVersion kind metadata");
    if (inner.exists() || keeps || isImplied || schema.takesAnyKey() || !schema.hasType("object") || data.isList())
      value.children.push(decoded(child, inner, value, isImplied || (keeps && data.isList()), object));
    else object.fault(keyOf(child), "its schema does not describe", "remove it, or add it to properties");
  }
  return value;
}
