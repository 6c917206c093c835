/** This file tells a reference that can be followed from one that a tool has yet to fill in. */

import { consistsOf, Node, Selector } from "../sdk";
import { isNameCharacter } from "../text/ascii";

/** This says whether `text` has only the characters of names, keys and label values, unlike `${NAME}` or `<name>`. */
export function isLiteral(text: string): bool {
  return consistsOf(text, isNameCharacter);
}

/** This says whether the selector asks for something, and for nothing that is a placeholder. */
export function isSpecific(selector: Selector): bool {
  if (!selector.isReadable() || selector.isEmpty()) return false;
  return selector.matchLabels.entries().every((label) => isLiteralValue(label));
}

function isLiteralValue(value: Node): bool {
  return value.scalar == "" ? value.size == 0 : isLiteral(value.scalar);
}
