import type { Span } from "../model/records.ts";

/** Bytes of a file, and the text that takes their place. */
export interface TextEdit {
  span: Span;
  text: string;
}

/** The bytes of `range`, with edits that lie in order within it. */
export function withEdits(bytes: Buffer, edits: TextEdit[], range: Span = { start: 0, end: bytes.length }): Buffer {
  const pieces: Buffer[] = [];
  let at = range.start;
  for (const { span, text } of edits) {
    pieces.push(bytes.subarray(at, span.start), Buffer.from(text));
    at = span.end;
  }
  return Buffer.concat([...pieces, bytes.subarray(at, range.end)]);
}
