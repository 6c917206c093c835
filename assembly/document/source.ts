import { allocate } from "../memory/arena";
import { byteAt } from "../text/ascii";
import { ByteBuffer } from "../text/byte-buffer";

/** Room for `size` bytes of input, and for the sentinel that a reader puts after them. */
export function allocateSource(size: usize): usize {
  return allocate(size + 1);
}

/** UTF-8 input that documents point into. Its bytes must come from `allocateSource`. */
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

  /** The start of the content, after any byte order mark. */
  get contentStart(): usize {
    const marked = this.end - this.start >= 3 && load<u16>(this.start) == 0xbbef && byteAt(this.start + 2) == 0xbf;
    return marked ? this.start + 3 : this.start;
  }
}
