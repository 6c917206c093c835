import { ByteBuffer } from "../text/byte-buffer";

/**
 * This lays values out for the component model's canonical ABI. Every field of checker.wit takes a multiple of four
 * bytes with its padding, and strings are UTF-16, so they need no copy.
 */
export class Records {
  count: i32 = 0;
  private readonly bytes: ByteBuffer;

  /** `capacity` is in bytes. Outgrowing it costs a copy. */
  constructor(capacity: i32 = 16) {
    this.bytes = new ByteBuffer(capacity);
  }

  get address(): usize {
    return this.bytes.start;
  }

  /** This starts the next record of a list. */
  next(): Records {
    this.count++;
    return this;
  }

  /** A word is a number, an enum, a bool, or the tag of an option. */
  word(value: usize): Records {
    store<u32>(this.bytes.extend(4), <u32>value);
    return this;
  }

  string(text: string): Records {
    return this.pair(changetype<usize>(text), text.length);
  }

  list(items: Records): Records {
    return this.pair(items.address, items.count);
  }

  private pair(address: usize, length: i32): Records {
    const at = this.bytes.extend(8);
    store<u32>(at, <u32>address);
    store<u32>(at, length, 4);
    return this;
  }
}
