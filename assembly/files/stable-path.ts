/** Baselines store these paths, so their form can never change. */
import { Node } from "../document/node";
import { DOT, isLower, isUpper, MINUS, SLASH, STAR, UNDERSCORE } from "../text/ascii";
import { consistsOf, isOneOf } from "../text/strings";
import { isSecretNode, mayBeSecret } from "./secrets";

/** The first that an item has names it. */
const NAMING_KEYS: StaticArray<string> = ["name", "groupName", "containerPort", "port", "host", "key"];
const LONGEST_WORD = 40;

function isWordLike(code: i32): bool {
  return (
    isLower(code) ||
    isUpper(code) ||
    code == UNDERSCORE ||
    code == MINUS ||
    code == DOT ||
    code == SLASH ||
    code == STAR
  );
}

/** A scalar names itself only if it is a plain word, such as a capability. No name may be a secret. */
function nameOfItem(item: Node, list: Node): string {
  for (let i = 0; i < NAMING_KEYS.length; i++) {
    const field = item.get(NAMING_KEYS[i]);
    const name = field.scalar;
    // The key of a toleration is a name, and that of an item of apiKeys is not.
    if (name != "") return (NAMING_KEYS[i] == "key" ? isSecretNode(field) : mayBeSecret(field)) ? "" : name;
  }
  const text = item.text;
  const isWord = text.length <= LONGEST_WORD && consistsOf(text, isWordLike);
  return isWord && !isOneOf(list.key, "args command") && !isSecretNode(item) ? text : "";
}

/** `spec.containers[app].securityContext.capabilities.add[NET_ADMIN]`, with `[]` for an item that has no name. */
export function stablePath(node: Node): string {
  const parent = node.parent;
  if (parent === null) return "";
  if (parent.isList()) return `${stablePath(parent)}[${nameOfItem(node, parent)}]`;
  return parent.parent === null ? node.key : `${stablePath(parent)}.${node.key}`;
}
