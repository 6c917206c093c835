import { Node } from "./node";

/**
 * The nodes that exist at a dotted path such as `spec.tasks[].template`, where `[]` is every item
 * of a list and `*` every value of a map.
 */
export function select(root: Node, path: string): Node[] {
  const found: Node[] = [];
  collect(root, path, 0, found);
  return found;
}

function collect(node: Node, path: string, from: i32, found: Node[]): void {
  if (!node.exists()) return;
  if (from >= path.length) {
    found.push(node);
    return;
  }
  const dot = path.indexOf(".", from);
  const end = dot < 0 ? path.length : dot;
  const step = path.substring(from, end);
  if (step != "*" && !step.endsWith("[]")) {
    collect(node.get(step), path, end + 1, found);
    return;
  }
  const children = step == "*" ? node.entries() : node.get(step.slice(0, -2)).items();
  for (let i = 0; i < children.length; i++) collect(children[i], path, end + 1, found);
}

/** The path of `node` as a manifest's author would write it: `spec.tasks[0].template`. */
export function dottedPath(node: Node): string {
  const parent = node.parent;
  if (parent === null) return "";
  if (parent.isList()) return `${dottedPath(parent)}[${node.key}]`;
  return parent.parent === null ? node.key : `${dottedPath(parent)}.${node.key}`;
}
