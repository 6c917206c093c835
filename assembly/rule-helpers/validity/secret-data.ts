import { decodeBase64, Node } from "../../sdk";

/** `stringData` wins over `data`. */
export function entryFor(root: Node, key: string): Node {
  const plain = root.get("stringData", key);
  return plain.isWritten() || (root.has("stringData") && !root.get("data", key).isWritten())
    ? plain
    : root.get("data", key);
}

/** This says whether `text` has a PEM block whose type ends in `type`, with a whole sequence of DER in it. */
export function holdsPem(text: string, type: string): bool {
  const header = text.indexOf(`${type}-----`);
  const end = text.indexOf("-----END", header);
  if (header < 0 || end < 0) return false;
  const bytes = decodeBase64(text.substring(header + type.length + 5, end).replaceAll(" ", ""));
  if (bytes === null || bytes.length < 4 || bytes.charCodeAt(0) != 0x30) return false;
  // A length of 128 or more follows in as many bytes as the low bits say.
  const count = bytes.charCodeAt(1) < 0x80 ? 0 : bytes.charCodeAt(1) & 0x7f;
  let length = count == 0 ? bytes.charCodeAt(1) : 0;
  for (let i = 0; i < count; i++) length = (length << 8) | bytes.charCodeAt(2 + i);
  return bytes.length >= 2 + count + length;
}
