/** Reads the component model's canonical ABI out of a module's memory. */
import type { Span } from "./records.ts";

const MOST_SHARED_TEXTS = 10_000;

export class GuestMemory {
  #bytes: Buffer = Buffer.alloc(0);
  #words: Uint32Array = new Uint32Array(0);
  readonly #constants = new Map<number, string>();
  readonly #texts = new Map<string, string>();

  /** The address of the first allocation. What lies below it never changes. */
  heapStart = 0;

  constructor(private readonly memory: WebAssembly.Memory) {}

  /** Growing the memory detaches its buffer, which then is empty. */
  get bytes(): Buffer {
    if (this.#bytes.length === 0) this.#bytes = Buffer.from(this.memory.buffer);
    return this.#bytes;
  }

  get words(): Uint32Array {
    if (this.#words.length === 0) this.#words = new Uint32Array(this.memory.buffer);
    return this.#words;
  }

  text(start: number, length: number): string {
    return length === 0 ? "" : this.bytes.toString("utf16le", start, start + length * 2);
  }

  /** The findings of a large input say the same things many times over, so one copy is kept. */
  sharedText(start: number, length: number): string {
    if (length === 0) return "";
    const constant = start < this.heapStart ? this.#constants.get(start) : undefined;
    if (constant !== undefined) return constant;
    const text = this.text(start, length);
    if (start < this.heapStart) this.#constants.set(start, text);
    const known = this.#texts.get(text);
    if (known !== undefined) return known;
    if (this.#texts.size === MOST_SHARED_TEXTS) this.#texts.clear();
    this.#texts.set(text, text);
    return text;
  }
}

/** Consecutive fields, all of which take whole words here. */
export class Fields {
  readonly #words: Uint32Array;
  #index: number;

  constructor(
    private readonly memory: GuestMemory,
    address: number,
  ) {
    this.#words = memory.words;
    this.#index = address >>> 2;
  }

  word(): number {
    const word = this.#words[this.#index++];
    if (word === undefined) throw new WebAssembly.RuntimeError("its reply lies outside its memory");
    return word;
  }

  string(): string {
    return this.memory.text(this.word(), this.word());
  }

  sharedString(): string {
    return this.memory.sharedText(this.word(), this.word());
  }

  span(): Span {
    return { start: this.word(), end: this.word() };
  }

  list<T>(readItem: (fields: Fields) => T): T[] {
    const items = new Fields(this.memory, this.word());
    const list: T[] = [];
    for (let count = this.word(); count > 0; count--) list.push(readItem(items));
    return list;
  }
}
