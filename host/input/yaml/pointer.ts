import { isMap, isNode, isScalar, isSeq, parseAllDocuments } from "yaml";
import { keysOf } from "../../json-pointer.ts";

/** The byte offset of the key or item at a JSON pointer, or of the nearest one above it that is written. */
export function offsetOfPointer(bytes: Buffer, pointer: string): number {
  const text = bytes.toString();
  const documents = parseAllDocuments(text, { schema: "failsafe", uniqueKeys: false });
  let node: unknown = documents.map(({ contents }) => contents).find((contents) => !isScalar(contents));
  let offset = isNode(node) ? (node.range?.[0] ?? 0) : 0;
  for (const step of keysOf(pointer)) {
    const pair = isMap(node) ? node.items.findLast(({ key }) => isScalar(key) && key.value === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const written = pair?.key ?? node;
    if (isNode(written)) offset = written.range?.[0] ?? offset;
  }
  return Buffer.byteLength(text.slice(0, offset));
}
