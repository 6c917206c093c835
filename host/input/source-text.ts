import type { Span } from "../runtime/checker.ts";

const NEWLINE = 0x0a;
const RETURN = 0x0d;
const BLOCK = 512;

/** Both count from 1. A column counts characters. */
export interface Position {
  line: number;
  column: number;
}

/** A carriage return does by itself too, as in an editor. */
function endsLine(bytes: Buffer, at: number): boolean {
  return bytes[at] === NEWLINE || (bytes[at] === RETURN && bytes[at + 1] !== NEWLINE);
}

function lineStartsOf(bytes: Buffer): Uint32Array {
  let count = 1;
  for (let at = 0; at < bytes.length; at++) {
    if (endsLine(bytes, at)) count++;
  }
  const starts = new Uint32Array(count);
  starts[0] = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  for (let at = 0, line = 1; at < bytes.length; at++) {
    if (endsLine(bytes, at)) starts[line++] = at + 1;
  }
  return starts;
}

/** A file's UTF-8, which can tell lines and columns from byte offsets. */
export class SourceText {
  #lineStarts: Uint32Array | undefined;
  /** The characters before each block, as far as needed. They keep a very long line from taking quadratic time. */
  readonly #beforeBlock = [0];

  constructor(
    readonly file: string,
    readonly bytes: Buffer,
  ) {}

  get #starts(): Uint32Array {
    this.#lineStarts ??= lineStartsOf(this.bytes);
    return this.#lineStarts;
  }

  position(offset: number): Position {
    const starts = this.#starts;
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    const start = starts[low] as number;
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
