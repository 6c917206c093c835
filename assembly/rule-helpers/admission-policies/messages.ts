/** This file takes the words of a finding from the policy, without giving away a secret that they quote. */
import { asClause, oneLine } from "../../crd/cel-rules";
import { isSecretKey, MASK, mayBeSecret } from "../../kubernetes/secrets";
import { Node, quote } from "../../sdk";
import { AdmittedObject } from "./admitted";
import { Request } from "./request";

/** Shorter text would take bites out of the policy's own words. */
const SHORTEST_MASKED = 4;

export function describeExpression(entry: Node): string {
  return `the expression ${quote(oneLine(entry.get("expression").or(entry.get("valueExpression")).text))}`;
}

/** This gives "" if the validation has no message. */
export function messageOf(validation: Node, answer: Node, request: Request, parameters: AdmittedObject | null): string {
  let computed = answer.get("message").text.trim();
  // A Secret's values reach the expression encoded, so they would not be recognised.
  const readsSecret =
    request.resource.is("", "Secret") || (parameters !== null && parameters.resource.is("", "Secret"));
  if (computed == "" || computed.includes("\n") || readsSecret) return asClause(validation.get("message").text);
  computed = masked(computed, request.resource.root);
  if (request.previous !== null) computed = masked(computed, request.previous!.root);
  if (parameters !== null) computed = masked(computed, parameters.resource.root);
  return asClause(computed);
}

function masked(message: string, node: Node): string {
  const text = node.scalar;
  if (text.length >= SHORTEST_MASKED && message.includes(text) && mayBeSecret(node))
    message = message.replaceAll(text, MASK);
  for (let child = node.firstChild; child !== null; child = child!.next) {
    const key = node.isMap() ? child.key : "";
    if (key.length >= SHORTEST_MASKED && message.includes(key) && isSecretKey(child))
      message = message.replaceAll(key, MASK);
    message = masked(message, child);
  }
  return message;
}
