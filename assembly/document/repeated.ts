/** This file finds the keys that a map has more than once. */
import { Node, NodeFlag, NodeKind } from "./node";

/** This gives a stand-in with the entry's pointer, on which a finding underlines the key and not the value. */
export function keyOf(entry: Node): Node {
  const key = Node.create(NodeKind.String, entry.keyStart);
  key.end = entry.keyStart + entry.keyWidth;
  key.parent = entry.parent;
  key.keyData = key.data = entry.keyData;
  key.keySize = key.dataSize = entry.keySize;
  return key;
}

/** This says whether `keyOf` made it. */
export function isKeyStandIn(node: Node): bool {
  const parent = node.parent;
  return node.isString() && node.data == node.keyData && parent !== null && parent.isMap();
}

/** This gives the last of each set of equal keys at any depth, as a string. */
export function repeatedKeys(root: Node): Node[] {
  const keys: Node[] = [];
  collect(root, keys);
  return keys;
}

function collect(node: Node, keys: Node[]): void {
  if (!node.hasFlag(NodeFlag.HoldsRepeated)) return;
  if (node.hasFlag(NodeFlag.Repeated)) keys.push(keyOf(node));
  for (let child = node.firstChild; child !== null; child = child!.next) collect(child, keys);
}
