import { allocate } from "../memory/arena";
import { byteAt } from "../text/ascii";
import { ByteBuffer } from "../text/byte-buffer";

/** This leaves room for the sentinel that a reader puts after the input. */
export function allocateSource(size: usize): usize {
  return allocate(size + 1);
}

/** Documents point into this UTF-8 input. Its bytes must come from `allocateSource`. */
export class Source {
  constructor(
    readonly start: usize,
    readonly end: usize,
  ) {}

  static of(text: string): Source {
    const bytes = new ByteBuffer(text.length + 1);
    bytes.addText(text);
    bytes.addByte(0);
    return new Source(bytes.start, bytes.start + bytes.length - 1);
  }

  /** The content starts after any byte order mark. */
  get contentStart(): usize {
    const marked = this.end - this.start >= 3 && load<u16>(this.start) == 0xbbef && byteAt(this.start + 2) == 0xbf;
    return marked ? this.start + 3 : this.start;
  }
}
