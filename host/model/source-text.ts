import { firstWhere } from "../util/lists.ts";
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

interface LineIndex {
  lineStarts: number[];
  isAscii: boolean;
}

/** A string of one character a byte is searched several times as quickly as the bytes. */
function lineIndexOf(bytes: Buffer): LineIndex {
  const text = bytes.toString("latin1");
  const lineStarts = [text.startsWith("\xef\xbb\xbf") ? 3 : 0];
  if (text.includes("\r"))
    for (const { index, 0: mark } of text.matchAll(LINE_BREAK)) lineStarts.push(index + mark.length);
  else for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lineStarts.push(at + 1);
  return { lineStarts, isAscii: !/[\x80-\xff]/.test(text) };
}

/** Holds a file's UTF-8, and tells lines and columns from byte offsets. */
export class SourceText {
  #lines: LineIndex | undefined;
  /** These count the characters before each block, as far as needed. They keep a very long line from taking quadratic time. */
  readonly #beforeBlock = [0];

  constructor(
    readonly file: string,
    readonly bytes: Buffer,
  ) {}

  get #starts(): number[] {
    this.#lines ??= lineIndexOf(this.bytes);
    return this.#lines.lineStarts;
  }

  position(wanted: number): Position {
    const offset = Math.min(wanted, this.bytes.length);
    const starts = this.#starts;
    const low = Math.max(0, firstWhere(starts, (start) => start > offset) - 1);
    const start = starts[low] as number;
    if (this.#lines?.isAscii) return { line: low + 1, column: offset - start + 1 };
    const before =
      offset - start <= BLOCK
        ? this.#characters(start, offset)
        : this.#charactersBefore(offset) - this.#charactersBefore(start);
    return { line: low + 1, column: before + 1 };
  }

  /** The span leaves out the line break. */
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
