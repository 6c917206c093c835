/** The tree of a JSON document, which may hold escapes and characters that YAML refuses. */
// The package's main file is UMD, whose imports the bundler cannot follow.
import { type Node, parseTree } from "jsonc-parser/lib/esm/main.js";
import type { Entry, Tree, Written } from "./tree.ts";

function writtenOf({ type, offset, length, children = [] }: Node, text: string): Written {
  const kind = type === "object" ? "map" : type === "array" ? "list" : "scalar";
  const entries = children.map((child, index): Entry => {
    const [start, end] = [child.offset, child.offset + child.length];
    const comma = index < children.length - 1 ? text.indexOf(",", end) : undefined;
    if (kind === "list") return { start, end, lead: start, value: writtenOf(child, text), comma };
    const [key, value] = child.children as [Node, Node];
    const lead = (child.colonOffset as number) + 1;
    return { start, end, name: key.value, key: writtenOf(key, text), lead, value: writtenOf(value, text), comma };
  });
  return { kind, start: offset, end: offset + length, isFlow: kind !== "scalar", entries };
}

/** Returns undefined unless the text is a JSON object. */
export function jsonTree(text: string): Tree | undefined {
  if (!/^\s*\{/.test(text)) return undefined;
  try {
    JSON.parse(text);
  } catch {
    return undefined;
  }
  return { text, root: writtenOf(parseTree(text) as Node, text), isJson: true, comments: [] };
}
