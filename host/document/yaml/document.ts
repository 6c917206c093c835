import type { Span } from "../../model/records.ts";
import { parseSyntax } from "./syntax.ts";
import { ValueReader, type YamlValue } from "./values.ts";

function byteOffsetsOf(text: string): Uint32Array {
  const offsets = new Uint32Array(text.length + 1);
  for (let i = 0, offset = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    offset += code < 0x80 ? 1 : code < 0x800 || (code & 0xf800) === 0xd800 ? 2 : 3;
    offsets[i + 1] = offset;
  }
  return offsets;
}

/** This is one document of a file. Its parser counts UTF-16 units of `text`, while all else counts the file's bytes. */
export class YamlDocument {
  readonly written: string;
  /** This always ends in a line feed, since kubectl supplies a missing one too. */
  readonly text: string;
  /** An ASCII document needs no table. */
  readonly #offsets: Uint32Array | undefined;
  #root: YamlValue | undefined;

  constructor(
    bytes: Buffer,
    readonly span: Span = { start: 0, end: bytes.length },
  ) {
    this.written = bytes.toString("utf8", span.start, span.end);
    this.text = this.written.endsWith("\n") ? this.written : `${this.written}\n`;
    if (this.written.length !== span.end - span.start) this.#offsets = byteOffsetsOf(this.written);
  }

  /** The first use parses the document, and throws a YamlError for what kubectl would refuse. */
  get root(): YamlValue {
    this.#root ??= new ValueReader(this.text).read(parseSyntax(this.text), 0);
    return this.#root;
  }

  byteAt(index: number): number {
    return index >= this.written.length ? this.span.end : this.span.start + (this.#offsets?.[index] ?? index);
  }

  bytesOf({ start, end }: Span): Span {
    return { start: this.byteAt(start), end: this.byteAt(end) };
  }
}
