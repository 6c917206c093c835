import type { Span } from "./records.ts";

const RETURN = 0x0d;
const BLOCK = 512;

/** Both count from 1. A column counts characters. */
export interface Position {
  line: number;
  column: number;
}

/** A carriage return ends a line by itself too, as in an editor. */
const LINE_BREAK = /\r\n?|\n/g;

interface Layout {
  lineStarts: number[];
  isAscii: boolean;
}

/** Through a string of one character a byte, which is searched several times as quickly as the bytes. */
function layoutOf(bytes: Buffer): Layout {
  const text = bytes.toString("latin1");
  const lineStarts = [text.startsWith("\xef\xbb\xbf") ? 3 : 0];
  if (text.includes("\r"))
    for (const { index, 0: mark } of text.matchAll(LINE_BREAK)) lineStarts.push(index + mark.length);
  else for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lineStarts.push(at + 1);
  return { lineStarts, isAscii: !/[\x80-\xff]/.test(text) };
}

/** A file's UTF-8, which can tell lines and columns from byte offsets. */
export class SourceText {
  #layout: Layout | undefined;
  /** The characters before each block, as far as needed. They keep a very long line from taking quadratic time. */
  readonly #beforeBlock = [0];

  constructor(
    readonly file: string,
    readonly bytes: Buffer,
  ) {}

  get #starts(): number[] {
    this.#layout ??= layoutOf(this.bytes);
    return this.#layout.lineStarts;
  }

  position(wanted: number): Position {
    const offset = Math.min(wanted, this.bytes.length);
    const starts = this.#starts;
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    const start = starts[low] as number;
    if (this.#layout?.isAscii) return { line: low + 1, column: offset - start + 1 };
    const before =
      offset - start <= BLOCK
        ? this.#characters(start, offset)
        : this.#charactersBefore(offset) - this.#charactersBefore(start);
    return { line: low + 1, column: before + 1 };
  }

  /** Without its line break. */
  lineSpan(line: number): Span {
    const start = this.#starts[line - 1] ?? this.bytes.length;
    const end = (this.#starts[line] ?? this.bytes.length + 1) - 1;
    return { start, end: end > start && this.bytes[end - 1] === RETURN ? end - 1 : end };
  }

  #charactersBefore(offset: number): number {
    const counts = this.#beforeBlock;
    const block = Math.floor(offset / BLOCK);
    for (let known = counts.length - 1; known < block; known++) {
      counts.push((counts[known] as number) + this.#characters(known * BLOCK, (known + 1) * BLOCK));
    }
    return (counts[block] as number) + this.#characters(block * BLOCK, offset);
  }

  #characters(start: number, end: number): number {
    let count = 0;
    for (let at = start; at < end; at++) {
      if (((this.bytes[at] ?? 0) & 0xc0) !== 0x80) count++;
    }
    return count;
  }
}
