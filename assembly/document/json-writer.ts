import { BACKSLASH, byteAt, COMMA, DELETE, QUOTE, SPACE } from "../text/ascii";
import { ByteBuffer } from "../text/byte-buffer";
import { escaped } from "../text/strings";
import { joined, unitAt } from "../text/units";
import { Node } from "./node";

const LANES = 8;

/** This counts the leading UTF-16 units that are ASCII and need no escape. */
function plainLanes(units: v128): i32 {
  const outside = v128.or(i16x8.lt_u(units, i16x8.splat(<i16>SPACE)), i16x8.gt_u(units, i16x8.splat(<i16>DELETE)));
  const special = v128.or(i16x8.eq(units, i16x8.splat(<i16>QUOTE)), i16x8.eq(units, i16x8.splat(<i16>BACKSLASH)));
  return ctz(i16x8.bitmask(v128.or(outside, special)) | (1 << LANES));
}

/** This writes JSON as UTF-8, and puts the commas in. */
export class JsonWriter {
  readonly bytes: ByteBuffer;
  private needsComma: bool = false;

  constructor(capacity: i32 = 64) {
    this.bytes = new ByteBuffer(capacity);
  }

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

  /** This writes text that is JSON already. */
  raw(json: string): JsonWriter {
    if (this.needsComma) this.bytes.addByte(COMMA);
    this.bytes.addText(json);
    this.needsComma = true;
    return this;
  }

  string(text: string): JsonWriter {
    const bytes = this.raw('"').bytes;
    for (let at = 0, length = text.length; at < length; ) {
      const units = v128.load(changetype<usize>(text) + (at << 1));
      const plain = min(plainLanes(units), length - at);
      store<u64>(bytes.extend(LANES), i64x2.extract_lane(i8x16.narrow_i16x8_u(units, units), 0));
      bytes.length -= LANES - plain;
      at += plain;
      if (plain == LANES || at == length) continue;
      const code = text.codePointAt(at);
      at += code > 0xffff ? 2 : 1;
      if (code <= DELETE) bytes.addText(escaped(code));
      else bytes.addCodePoint(code);
    }
    bytes.addByte(QUOTE);
    return this;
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

export function jsonString(text: string): string {
  return needsNoEscape(text) ? joined('"', text, '"') : new JsonWriter().string(text).toString();
}
