import { CLOSE_BRACKET, DOT, OPEN_BRACKET, PIPE, STAR } from "../text/ascii";
import { naturalNumber } from "../text/strings";
import { nextUnit, unitAt } from "../text/units";
import { findEntryBySlice } from "./entries";
import { Node } from "./node";

/**
 * This gives the nodes that exist at a dotted path such as `spec.tasks[].template`, where `[]` is every item of a list,
 * `*` every value of a map, and `a|b` both `a` and `b`.
 */
export function select(root: Node, path: string): Node[] {
  const found = collect(root, path, 0, null);
  return found !== null ? found : [];
}

/** This adds to `found` what lies at `path` from the index `from` on. Null stands for none, the usual result. */
export function collect(node: Node, path: string, from: i32, found: Node[] | null): Node[] | null {
  const length = path.length;
  if (from >= length) return node.exists() ? including(found, node) : found;
  if (!node.isMap()) return found;
  const end = inline.always(nextUnit(path, DOT, from, length));
  if (end == from + 1 && unitAt(path, from) == STAR) return collectChildren(node, path, end + 1, found);
  let all = found;
  for (let start = from; start <= end; ) {
    const at = inline.always(nextUnit(path, PIPE, start, end));
    const isEach = at - start >= 2 && unitAt(path, at - 1) == CLOSE_BRACKET && unitAt(path, at - 2) == OPEN_BRACKET;
    const entry = findEntryBySlice(node, path, start, isEach ? at - 2 : at);
    start = at + 1;
    if (entry === null) continue;
    if (!isEach) all = collect(entry, path, end + 1, all);
    else if (entry.isList()) all = collectChildren(entry, path, end + 1, all);
  }
  return all;
}

function collectChildren(node: Node, path: string, from: i32, found: Node[] | null): Node[] | null {
  let all = found;
  for (let child = node.firstChild; child !== null; child = child!.next) all = collect(child, path, from, all);
  return all;
}

export function including(nodes: Node[] | null, node: Node): Node[] {
  if (nodes === null) return [node];
  nodes.push(node);
  return nodes;
}

/** This gives the path of `node` as a manifest's author would write it: `spec.tasks[0].template`. */
export function dottedPath(node: Node): string {
  const parent = node.parent;
  if (parent === null) return "";
  if (parent.isList()) return `${dottedPath(parent)}[${node.key}]`;
  return parent.parent === null ? node.key : `${dottedPath(parent)}.${node.key}`;
}

/** This gives the node at a JSON pointer, or else the last one on the way that `root` has. */
export function lastNodeOn(root: Node, pointer: string): Node {
  const steps = pointer.split("/");
  let node = root;
  for (let i = 1; i < steps.length; i++) {
    const step = steps[i].split("~1").join("/").split("~0").join("~");
    const child = node.isList() ? node.at(<i32>naturalNumber(step)) : node.get(step);
    // An object within a Template is a root of its own.
    if (!child.isWritten() || child.parent !== node) break;
    node = child;
  }
  return node;
}
