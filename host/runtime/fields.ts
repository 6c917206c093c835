/** Reads the component model's canonical ABI out of a module's memory. */
import type { Span } from "../model/records.ts";

/** This must be a power of two. */
const SHARED_TEXTS = 4096;

/** Looks at a few units only. Texts that it confuses are merely decoded again. */
function slotOf(units: Uint16Array, first: number, length: number): number {
  let hash = length;
  for (let at = length - 1; at >= 0; at -= 1 + (length >> 3)) hash = (hash * 31 + (units[first + at] as number)) | 0;
  return (hash ^ (hash >> 12)) & (SHARED_TEXTS - 1);
}

function spells(units: Uint16Array, first: number, text: string): boolean {
  for (let at = 0; at < text.length; at++) if (units[first + at] !== text.charCodeAt(at)) return false;
  return true;
}

export class GuestMemory {
  #bytes: Buffer = Buffer.alloc(0);
  #units: Uint16Array = new Uint16Array(0);
  #words: Uint32Array = new Uint32Array(0);
  readonly #constants = new Map<number, string>();
  readonly #texts: string[] = new Array(SHARED_TEXTS).fill("");

  /** The first allocation has this address. What lies below it never changes. */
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

  /** The findings of a large input say the same things many times over, and comparing is cheaper than decoding. */
  sharedText(start: number, length: number): string {
    if (length === 0) return "";
    if (start < this.heapStart) return this.#constant(start, length);
    if (this.#units.length === 0) this.#units = new Uint16Array(this.memory.buffer);
    const slot = slotOf(this.#units, start >>> 1, length);
    const known = this.#texts[slot] as string;
    if (known.length === length && spells(this.#units, start >>> 1, known)) return known;
    const text = this.text(start, length);
    this.#texts[slot] = text;
    return text;
  }

  #constant(start: number, length: number): string {
    let text = this.#constants.get(start);
    if (text === undefined) {
      text = this.text(start, length);
      this.#constants.set(start, text);
    }
    return text;
  }
}

/** Reads consecutive fields. In checker.wit each takes whole words. */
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
