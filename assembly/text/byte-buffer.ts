import { allocate } from "../memory/arena";
import { decodeUtf8, unitAt } from "./units";

export class ByteBuffer {
  start: usize;
  length: i32 = 0;

  constructor(private capacity: i32 = 64) {
    this.start = allocate(capacity);
  }

  /** This adds `count` bytes for the caller to fill, and gives their address. */
  extend(count: i32): usize {
    if (this.length + count > this.capacity) {
      this.capacity = max(this.capacity << 1, this.length + count);
      const moved = allocate(this.capacity);
      memory.copy(moved, this.start, this.length);
      this.start = moved;
    }
    this.length += count;
    return this.start + this.length - count;
  }

  addByte(byte: i32): void {
    store<u8>(this.extend(1), byte);
  }

  addRepeated(byte: i32, count: i32): void {
    memory.fill(this.extend(count), <u8>byte, count);
  }

  addRange(from: usize, to: usize): void {
    memory.copy(this.extend(<i32>(to - from)), from, to - from);
  }

  /** This adds UTF-8. Half a surrogate pair becomes U+FFFD, as it does in Go. */
  addCodePoint(codePoint: i32): void {
    const code = (codePoint & ~0x7ff) == 0xd800 ? 0xfffd : codePoint;
    if (code < 0x80) {
      this.addByte(code);
      return;
    }
    const following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    this.addByte((0xff80 >> following) | (code >> (6 * following)));
    for (let i = following - 1; i >= 0; i--) this.addByte(0x80 | ((code >> (6 * i)) & 0x3f));
  }

  addText(text: string): void {
    const length = text.length;
    let ascii = 0;
    while (ascii < length && inline.always(unitAt(text, ascii)) < 0x80) ascii++;
    const to = this.extend(ascii);
    for (let i = 0; i < ascii; i++) store<u8>(to + i, inline.always(unitAt(text, i)));
    for (let i = ascii; i < length; i++) {
      const code = text.codePointAt(i);
      if (code > 0xffff) i++;
      this.addCodePoint(code);
    }
  }

  toString(): string {
    return decodeUtf8(this.start, this.length);
  }
}
