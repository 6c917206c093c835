import { jsonString } from "../document/json-writer";
import { Node } from "../document/node";
import { sorted } from "../text/sorted";
import { compareText, isOneOf } from "../text/strings";

/** This is one side of what a violation allows, such as its verbs. Several grant every combination of their values. */
export class Grant {
  constructor(
    readonly name: string,
    /** A star at the start or the end of one stands for any text. */
    readonly values: string[],
    /** This is the field that the value was read from, if the rule did not word it. */
    readonly field: Node | null = null,
  ) {}
}

/** This gives the value of a grant in which a star is only a star. */
export function literal(text: string): string {
  return text.includes("*") ? jsonString(text) : text;
}

export function joinedInOrder(texts: string[], separator: string): string {
  return sorted<string>(texts, (a, b) => compareText(a, b)).join(separator);
}

/** This gives a text that is the same for equal values, whatever the order of their keys and of any list but a command line. */
export function canonical(node: Node): string {
  if (node.size == 0) return node.isEmpty() ? "" : jsonString(node.scalar);
  const parts: string[] = [];
  for (let child = node.firstChild; child !== null; child = child!.next) {
    if (node.isList()) parts.push(canonical(child));
    else if (child.exists()) parts.push(jsonString(child.key) + canonical(child));
  }
  return `(${isOneOf(node.key, "command args") ? parts.join(",") : joinedInOrder(parts, ",")})`;
}
