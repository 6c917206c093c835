/** Baselines store these paths, so their form can never change. A masked step matches whatever an older entry has there. */
import { Node } from "../document/node";
import { groupOf, isBuiltInGroup } from "../kubernetes/api-version";
import { MASK, mayBeSecret, shownKey } from "../kubernetes/secrets";
import { DOT, isLower, isUpper, MINUS, SLASH, STAR, UNDERSCORE } from "../text/ascii";
import { consistsOf, isOneOf } from "../text/strings";

/** The first that an item has names it. */
const NAMING_KEYS: StaticArray<string> = ["name", "groupName", "containerPort", "port", "host", "key"];
/** These are the lists whose words, or whose items' `key`, are names in a custom resource too. */
const LISTS_OF_NAMES = "add drop tolerations matchExpressions matchFields values hosts hostnames valueFiles";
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

/** The key of a toleration is a name, and that of an item of apiKeys is not. */
function holdsNames(list: Node): bool {
  if (isOneOf(list.key, LISTS_OF_NAMES)) return true;
  let root = list;
  while (root.parent !== null) root = root.parent!;
  // Baselines have never named the items of these.
  const isUnnamed = list.key.endsWith("Keys") || (list.parent !== null && list.parent!.key == "secret");
  return !isUnnamed && isBuiltInGroup(groupOf(root.get("apiVersion").text));
}

/** A scalar names itself only if it is a plain word, such as a capability. */
function nameOfItem(item: Node, list: Node): string {
  for (let i = 0; i < NAMING_KEYS.length; i++) {
    const field = item.get(NAMING_KEYS[i]);
    const name = field.scalar;
    if (name != "") return mayBeSecret(field) || (NAMING_KEYS[i] == "key" && !holdsNames(list)) ? MASK : name;
  }
  const text = item.text;
  if (text.length > LONGEST_WORD || !consistsOf(text, isWordLike) || isOneOf(list.key, "args command")) return "";
  return holdsNames(list) && !mayBeSecret(item) ? text : MASK;
}

/** This gives `spec.containers[app].securityContext.capabilities.add[NET_ADMIN]`, with `[]` for an item that has no name. */
export function stablePath(node: Node): string {
  const parent = node.parent;
  if (parent === null) return "";
  if (parent.isList()) return `${stablePath(parent)}[${nameOfItem(node, parent)}]`;
  return parent.parent === null ? shownKey(node) : `${stablePath(parent)}.${shownKey(node)}`;
}
