/** This file holds texts that are equal where the values are, so that a set can compare values in linear time. */
import { jsonString } from "../document/json-writer";
import { Node } from "../document/node";
import { Value } from "./value";

export function identityOfValue(value: Value): string {
  if (value.data.isList()) return `[${value.children.map<string>((item) => identityOfValue(item)).join(",")}]`;
  if (!value.data.isMap()) return identityOfNode(value.data);
  return ofEntries(value.children.map<string>((field) => jsonString(field.key) + identityOfValue(field)));
}

export function identityOfNode(node: Node): string {
  if (node.isString()) return jsonString(node.text);
  if (node.isMap())
    return ofEntries(node.entries().map<string>((entry) => jsonString(entry.key) + identityOfNode(entry)));
  if (node.isList()) {
    const items = node.items().map<string>((item) => identityOfNode(item));
    return `[${items.join(",")}]`;
  }
  if (node.isInteger()) return integerText(node);
  return node.isNumber() ? `~${reinterpret<i64>(node.number)}` : node.exists() ? node.scalar : "null";
}

/** This gives a whole number in plain digits. A large one keeps its own, which a float would round. */
export function integerText(node: Node): string {
  const written = node.scalar;
  const isPlain = !written.includes(".") && !written.includes("e") && !written.includes("E");
  return isPlain ? written : node.integerOr(0).toString();
}

function ofEntries(entries: string[]): string {
  return `{${entries.sort().join(",")}}`;
}
