import { BACKSLASH, byteAt, COMMA, QUOTE, SPACE } from "../text/ascii";
import { ByteBuffer } from "../text/byte-buffer";
import { escaped } from "../text/strings";
import { joined, unitAt } from "../text/units";
import { Node } from "./node";

/** Writes JSON as UTF-8, and puts the commas in. */
export class JsonWriter {
  readonly bytes: ByteBuffer = new ByteBuffer();
  private needsComma: bool = false;

  open(bracket: string): JsonWriter {
    this.raw(bracket);
    this.needsComma = false;
    return this;
  }

  close(bracket: string): JsonWriter {
    this.needsComma = false;
    return this.raw(bracket);
  }

  key(name: string): JsonWriter {
    return this.string(name).colon();
  }

  /** Writes text that is JSON already. */
  raw(json: string): JsonWriter {
    if (this.needsComma) this.bytes.addByte(COMMA);
    this.bytes.addText(json);
    this.needsComma = true;
    return this;
  }

  string(text: string): JsonWriter {
    if (needsNoEscape(text)) {
      this.raw('"').bytes.addText(text);
      this.bytes.addByte(QUOTE);
      return this;
    }
    const encoded = new ByteBuffer(text.length);
    encoded.addText(text);
    return this.utf8(encoded.start, encoded.length);
  }

  strings(texts: string[]): JsonWriter {
    this.open("[");
    for (let i = 0; i < texts.length; i++) this.string(texts[i]);
    return this.close("]");
  }

  node(node: Node): JsonWriter {
    if (node.isString()) return this.utf8(node.data, node.dataSize);
    if (!node.isMap() && !node.isList()) return this.raw(node.exists() ? node.scalar : "null");
    this.open(node.isMap() ? "{" : "[");
    for (let child = node.firstChild; child !== null; child = child!.next) {
      if (node.isMap()) this.utf8(child.keyData, child.keySize).colon();
      this.node(child);
    }
    return this.close(node.isMap() ? "}" : "]");
  }

  toString(): string {
    return this.bytes.toString();
  }

  private colon(): JsonWriter {
    this.needsComma = false;
    return this.open(":");
  }

  private utf8(start: usize, size: i32): JsonWriter {
    this.raw('"');
    let plainFrom = start;
    for (let at = start; at < start + size; at++) {
      const byte = byteAt(at);
      if (byte >= SPACE && byte != QUOTE && byte != BACKSLASH) continue;
      this.bytes.addRange(plainFrom, at);
      this.bytes.addText(escaped(byte));
      plainFrom = at + 1;
    }
    this.bytes.addRange(plainFrom, start + size);
    this.bytes.addByte(QUOTE);
    return this;
  }
}

/** Also says no to surrogates, since half a pair has to be replaced. */
function needsNoEscape(text: string): bool {
  for (let i = 0, length = text.length; i < length; i++) {
    const code = unitAt(text, i);
    if (code < SPACE || code == QUOTE || code == BACKSLASH || code >= 0xd800) return false;
  }
  return true;
}

/** `text` as a JSON string. */
export function jsonString(text: string): string {
  return needsNoEscape(text) ? joined('"', text, '"') : new JsonWriter().string(text).toString();
}
