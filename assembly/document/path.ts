import { CLOSE_BRACKET, DOT, OPEN_BRACKET, PIPE, STAR } from "../text/ascii";
import { unitAt } from "../text/strings";
import { findEntryBySlice } from "./entries";
import { Node } from "./node";

/**
 * The nodes that exist at a dotted path such as `spec.tasks[].template`, where `[]` is every item
 * of a list, `*` every value of a map, and `a|b` both `a` and `b`.
 */
export function select(root: Node, path: string): Node[] {
  const found: Node[] = [];
  collect(root, path, 0, found);
  return found;
}

/** Adds to `found` what lies at the rest of `path`, from the index `from` on. */
export function collect(node: Node, path: string, from: i32, found: Node[]): void {
  if (!node.exists()) return;
  if (from >= path.length) {
    found.push(node);
    return;
  }
  if (!node.isMap()) return;
  const length = path.length;
  let end = from;
  while (end < length && unitAt(path, end) != DOT) end++;
  if (end == from + 1 && unitAt(path, from) == STAR) {
    collectChildren(node, path, end + 1, found);
    return;
  }
  for (let start = from, at = from; at <= end; at++) {
    if (at < end && unitAt(path, at) != PIPE) continue;
    const isEach = at - start >= 2 && unitAt(path, at - 1) == CLOSE_BRACKET && unitAt(path, at - 2) == OPEN_BRACKET;
    const entry = findEntryBySlice(node, path, start, isEach ? at - 2 : at);
    start = at + 1;
    if (entry === null) continue;
    if (!isEach) collect(entry, path, end + 1, found);
    else if (entry.isList()) collectChildren(entry, path, end + 1, found);
  }
}

function collectChildren(node: Node, path: string, from: i32, found: Node[]): void {
  for (let child = node.firstChild; child !== null; child = child!.next) collect(child, path, from, found);
}

/** The path of `node` as a manifest's author would write it: `spec.tasks[0].template`. */
export function dottedPath(node: Node): string {
  const parent = node.parent;
  if (parent === null) return "";
  if (parent.isList()) return `${dottedPath(parent)}[${node.key}]`;
  return parent.parent === null ? node.key : `${dottedPath(parent)}.${node.key}`;
}
