/** Finds the values that a code frame must not show. It errs towards hiding, whichever rules run. */
import { mark, release } from "../arena";
import { Node, NodeFlag } from "../document/node";
import { Span } from "../document/span";
import { apiKeyKind, holdsPrivateKey } from "../kubernetes/credentials";
import { Resource } from "../kubernetes/resource";
import { isOneOf, lowerCase } from "../text/strings";

const HINTS: StaticArray<string> = [
  "pass",
  "pwd",
  "secret",
  "token",
  "key",
  "credential",
  "auth",
  "dsn",
  "cookie",
  "bearer",
];
/** Fields that hold a name or a word of Kubernetes', although they sound secret. */
const HARMLESS = " key topologyKey secretName ";

const LONGEST_SEARCHED = 100;

function soundsSecret(name: string): bool {
  const lower = lowerCase(name);
  for (let i = 0; i < HINTS.length; i++) {
    if (lower.includes(HINTS[i])) return true;
  }
  return false;
}

/** `postgres://user:password@host`, `--password=x`, `token: x` within a longer text, or a known form of key. */
function embedsSecret(text: string): bool {
  if (apiKeyKind(text) != "" || holdsPrivateKey(text)) return true;
  const scheme = text.indexOf("://");
  if (scheme >= 0 && text.indexOf("@", scheme) > 0) return true;
  return (text.includes("=") || text.includes(" ") || text.includes('"')) && soundsSecret(text);
}

function isSecret(node: Node, parent: Node, previous: Node | null): bool {
  if (embedsSecret(node.text)) return true;
  if (parent.isList()) return previous !== null && previous.text.startsWith("-") && soundsSecret(previous.text);
  const key = node.key;
  if (key == "value") return soundsSecret(parent.get("name").text);
  return soundsSecret(key) && !HARMLESS.includes(` ${key} `);
}

/** Whether a message must not show the scalar. Unlike a code frame, it also heeds the names of the fields above. */
export function isSecretNode(node: Node): bool {
  const parent = node.parent;
  if (parent === null || !(node.isString() || node.isNumber())) return false;
  for (let above: Node | null = parent; above !== null; above = above.parent) {
    if (soundsSecret(above.key) || isOneOf(above.key, "data stringData binaryData")) return true;
  }
  return isSecret(node, parent, null) || (parent.isList() && parent.firstChild!.text.startsWith("-"));
}

/** Frees the decoded text, which for a whole file is several times its size. */
function isSecretLeavingNothing(node: Node, parent: Node, previous: Node | null): bool {
  const before = mark();
  const verdict = isSecret(node, parent, previous);
  release(before);
  return verdict;
}

function collect(parent: Node, isAllSecret: bool, spans: Span[]): void {
  let previous: Node | null = null;
  for (let node = parent.firstChild; node !== null; node = node!.next) {
    if (node.size > 0) {
      collect(node, isAllSecret || (parent.parent === null && holdsOpaqueData(parent, node)), spans);
    } else if (
      (node.isString() || node.isNumber()) &&
      (isAllSecret || isSecretLeavingNothing(node, parent, previous))
    ) {
      spans.push(new Span(node.start, node.end));
    }
    // The value that this one replaced is in no node, so nothing is known about it.
    if (node.hasFlag(NodeFlag.Repeated)) spans.push(new Span(parent.start, node.keyStart));
    previous = node;
  }
}

function holdsOpaqueData(root: Node, field: Node): bool {
  const key = field.key;
  return key == "stringData" || key == "binaryData" || (key == "data" && !root.get("kind").is("ConfigMap"));
}

/** For one value that is no collection. A list's item may be, if any flag beside it sounds secret. */
export function mayBeSecret(node: Node): bool {
  let top = node;
  while (top.parent!.parent !== null) top = top.parent!;
  const parent = node.parent!;
  if (parent.isList()) return parent.size > LONGEST_SEARCHED || parent.strings().some((item) => soundsSecret(item));
  return holdsOpaqueData(top.parent!, top) || isSecret(node, parent, null);
}

export function addSecretSpans(resource: Resource, spans: Span[]): void {
  collect(resource.root, false, spans);
}
