import { ByteBuffer } from "../text/byte-buffer";

/**
 * Lays values out for the component model's canonical ABI. Every field of checker.wit takes a
 * multiple of four bytes with its padding, and strings are UTF-16, so they need no copy.
 */
export class Records {
  count: i32 = 0;
  private readonly bytes: ByteBuffer = new ByteBuffer();

  get address(): usize {
    return this.bytes.start;
  }

  /** Starts the next record of a list. */
  next(): Records {
    this.count++;
    return this;
  }

  /** A number, an enum, a bool, or the tag of an option. */
  word(value: usize): Records {
    store<u32>(this.bytes.extend(4), <u32>value);
    return this;
  }

  string(text: string): Records {
    return this.word(changetype<usize>(text)).word(text.length);
  }

  list(items: Records): Records {
    return this.word(items.address).word(items.count);
  }
}
