/** Builds the editor's tree from JSON, which may hold escapes and characters that YAML refuses. */
// The package's main file is UMD, whose imports the bundler cannot follow.

import { type Node, parseTree } from "jsonc-parser/lib/esm/main.js";
import { jsonMapIn } from "../util/values.ts";
import type { SyntaxEntry, SyntaxNode, SyntaxTree } from "./tree.ts";

function nodeOf({ type, offset, length, children = [] }: Node, text: string): SyntaxNode {
  const kind = type === "object" ? "map" : type === "array" ? "list" : "scalar";
  const entries = children.map((child, index): SyntaxEntry => {
    const [start, end] = [child.offset, child.offset + child.length];
    const comma = index < children.length - 1 ? text.indexOf(",", end) : undefined;
    if (kind === "list") return { start, end, lead: start, value: nodeOf(child, text), comma };
    const [key, value] = child.children as [Node, Node];
    const lead = (child.colonOffset as number) + 1;
    return { start, end, name: key.value, key: nodeOf(key, text), lead, value: nodeOf(value, text), comma };
  });
  return { kind, start: offset, end: offset + length, isFlow: kind !== "scalar", entries };
}

/** Returns undefined unless the text is a JSON object. */
export function jsonTree(text: string): SyntaxTree | undefined {
  if (!/^\s*\{/.test(text) || !jsonMapIn(text)) return undefined;
  return { text, root: nodeOf(parseTree(text) as Node, text), isJson: true, comments: [] };
}
