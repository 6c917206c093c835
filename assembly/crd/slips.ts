/** This file tells the faults that no other version of a schema would excuse. */
import { Node } from "../document/node";
import { isKeyStandIn } from "../document/repeated";
import { hasForm } from "../schema/scalars";
import { isDigit } from "../text/ascii";
import { editDistance } from "../text/nearest";
import { lowerCase, wordsOf } from "../text/strings";
import { Schema } from "./schema";

/** Shorter names, such as `tcp` and `udp`, are close to each other by chance. */
const SHORTEST_NAME = 4;
const SHORTEST_WITH_TWO_SLIPS = 10;

/** This says whether the node has the wrong type, or is a near miss of a field or of a value that the schema knows. */
export function isWrongInAnyVersion(node: Node, root: Schema): bool {
  if (isKeyStandIn(node)) {
    for (let known = schemaAt(node.parent!, root).properties.firstChild; known !== null; known = known!.next) {
      if (isSlip(lowerCase(node.key), lowerCase(known.key))) return true;
    }
    return false;
  }
  if (!node.exists()) return false;
  const schema = schemaAt(node, root);
  if (!hasForm(node, schema.form)) return true;
  if (!node.isString() || schema.get("enum").includes(node.text)) return false;
  const typed = lowerCase(node.text);
  for (let choice = schema.get("enum").firstChild; choice !== null; choice = choice!.next) {
    const known = lowerCase(choice.text);
    // `Prefix` is a part of `PathPrefix`. A value that is added later is seldom a part of an older one.
    const isPart = typed.length >= SHORTEST_NAME && (known.startsWith(typed) || known.endsWith(typed));
    if (isPart || isSlip(typed, known)) return true;
  }
  return false;
}

function schemaAt(node: Node, root: Schema): Schema {
  const parent = node.parent;
  if (parent === null) return root;
  return parent.isList() ? schemaAt(parent, root).items : schemaAt(parent, root).field(node.key);
}

function isSlip(typed: string, known: string): bool {
  if (typed == known) return true;
  const length = max(typed.length, known.length);
  if (length < SHORTEST_NAME || abs(typed.length - known.length) > 2) return false;
  // `ipv6` is no slip for `ipv4`, nor `http2` for `http`.
  if (withoutDigits(typed) == withoutDigits(known)) return false;
  const edits = editDistance(typed, known);
  if (edits != 2) return edits == 1;
  // Real pairs such as `minReplicas` and `maxReplicas` differ at their start.
  return isSwap(typed, known) || (length >= SHORTEST_WITH_TWO_SLIPS && typed.startsWith(known.substring(0, 3)));
}

function withoutDigits(text: string): string {
  return wordsOf(text, (code) => !isDigit(code)).join("");
}

function isSwap(typed: string, known: string): bool {
  let at = 0;
  while (at < typed.length && typed.charCodeAt(at) == known.charCodeAt(at)) at++;
  return typed.substring(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.substring(at + 2) == known;
}
