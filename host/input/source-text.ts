import type { Span } from "../runtime/checker.ts";

const NEWLINE = 0x0a;

/** Both count from 1. A column counts characters. */
export interface Position {
  line: number;
  column: number;
}

/** A file's UTF-8, which can tell lines and columns from byte offsets. */
export class SourceText {
  #lineStarts: number[] | undefined;
  /** The last position asked for. Counting on from it keeps one very long line from taking quadratic time. */
  #last = { offset: 0, line: 0, column: 1 };

  constructor(
    readonly file: string,
    readonly bytes: Buffer,
  ) {}

  get #starts(): number[] {
    if (this.#lineStarts) return this.#lineStarts;
    const { bytes } = this;
    const starts = [bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0];
    for (let at = 0; at < bytes.length; at++) {
      if (bytes[at] === NEWLINE) starts.push(at + 1);
    }
    this.#lineStarts = starts;
    return starts;
  }

  position(offset: number): Position {
    const starts = this.#starts;
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    const line = low + 1;
    const from = this.#last.line === line ? this.#last : { offset: starts[low] as number, column: 1 };
    const column = Math.max(
      1,
      from.column + this.#characters(from.offset, offset) - this.#characters(offset, from.offset),
    );
    this.#last = { offset, line, column };
    return { line, column };
  }

  /** Without its line break. */
  lineSpan(line: number): Span {
    const start = this.#starts[line - 1] ?? this.bytes.length;
    const end = (this.#starts[line] ?? this.bytes.length + 1) - 1;
    return { start, end: end > start && this.bytes[end - 1] === 0x0d ? end - 1 : end };
  }

  #characters(start: number, end: number): number {
    let count = 0;
    for (let at = start; at < end; at++) {
      if (((this.bytes[at] ?? 0) & 0xc0) !== 0x80) count++;
    }
    return count;
  }
}
