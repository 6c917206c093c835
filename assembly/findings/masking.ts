/** This file takes secrets out of a finding on its way out of the module, so that no rule has to remember to. */
import { Node } from "../document/node";
import { isKeyStandIn } from "../document/repeated";
import {
  Content,
  contentBelow,
  contentOf,
  isPlainWord,
  isSecretAs,
  isSecretKey,
  isSecretKeyIn,
  MASK,
} from "../kubernetes/secrets";
import { quote } from "../text/strings";
import { indexOfPart } from "../text/units";
import { Finding } from "./finding";

/** Shorter text is replaced only within quotes, or it would take bites out of other words. */
const SHORTEST_UNQUOTED = 4;

function replaced(text: string, part: string, replacement: string): string {
  const at = indexOfPart(text, part, 0);
  return at < 0
    ? text
    : text.substring(0, at) + replacement + replaced(text.substring(at + part.length), part, replacement);
}

function without(text: string, secret: string): string {
  const rest = replaced(text, quote(secret), quote(MASK));
  // To mask a word such as "password" in the rule's own sentence would give the value away.
  return secret.length < SHORTEST_UNQUOTED || isPlainWord(secret) ? rest : replaced(rest, secret, MASK);
}

function hide(finding: Finding, secret: string): void {
  if (LOOKS_BEYOND_PODS && finding.harmlessText == secret) return;
  finding.message = without(finding.message, secret);
  finding.helpText = without(finding.helpText, secret);
}

/** This says whether the text also names something around the node, such as its container, which the message then means. */
function isNameAround(node: Node, text: string): bool {
  if (node.key == text) return true;
  for (let above = node.parent; above !== null; above = above!.parent) {
    const name = above.parent === null ? above.get("metadata", "name") : above.get("name");
    if (name.is(text) && !isSecretAs(name, contentOf(name))) return true;
  }
  return false;
}

function hideValues(finding: Finding, node: Node, content: Content): void {
  if (node.size == 0 && isSecretAs(node, content) && !isNameAround(node, node.scalar)) hide(finding, node.scalar);
  for (let child = node.firstChild; child !== null && content >= Content.Variables; child = child!.next) {
    if (isSecretKeyIn(child, content)) hide(finding, child.key);
    hideValues(finding, child, contentBelow(child, content));
  }
}

/** This gives the JSON pointer, with a mask for each key that may be secret. */
export function maskedPointer(node: Node): string {
  const parent = node.parent;
  if (parent === null) return "";
  const step = isSecretKey(node) ? `/${MASK}` : node.pointer.substring(parent.pointer.length);
  return maskedPointer(parent) + step;
}

/** This hides the keys on the way down to `node`, and says what it holds. */
function hideKeys(finding: Finding, node: Node): Content {
  const parent = node.parent;
  if (parent === null) return Content.Fields;
  const above = hideKeys(finding, parent);
  if (isSecretKeyIn(node, above)) {
    hide(finding, node.key);
    finding.path = maskedPointer(finding.node);
  }
  // A finding on a variable's name may quote its value, and the other way round.
  if (above == Content.Variables && parent.isMap() && parent.size <= 3) hideValues(finding, parent, above);
  return contentBelow(node, above);
}

/** Call it last: afterwards, two findings on different keys can read the same. */
export function maskSecrets(finding: Finding): void {
  const node = finding.node;
  const content = hideKeys(finding, node);
  if (node.exists() && !isKeyStandIn(node)) hideValues(finding, node, content);
}
