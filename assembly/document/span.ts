import { Node, NodeKind } from "./node";

export class Span {
  constructor(
    readonly start: usize,
    readonly end: usize,
  ) {}
}

/** A list item or a root has no key, so its first key or the node itself stands in. */
export function keySpan(node: Node): Span {
  const first = node.isMap() ? node.firstChild : null;
  const named = node.keyStart == 0 && first !== null ? first : node;
  return named.keyStart != 0
    ? new Span(named.keyStart, named.keyStart + named.keyWidth)
    : new Span(node.start, node.end);
}

/** This gives the smallest span to underline: a scalar itself, else the key of the nearest node that is there. */
export function spanOf(node: Node): Span {
  let present = node;
  for (let above = node.parent; present.kind == NodeKind.Missing && above !== null; above = above!.parent)
    present = above;
  const isScalar = present === node && node.exists() && !node.isList() && !node.isMap();
  return isScalar ? new Span(node.start, node.end) : keySpan(present);
}
