import type { Span } from "../model/records.ts";

export interface TextEdit {
  span: Span;
  text: string;
}

/** The edits must lie in order within `range`, and the result holds only that range. */
export function withEdits(bytes: Buffer, edits: TextEdit[], range: Span = { start: 0, end: bytes.length }): Buffer {
  const pieces: Buffer[] = [];
  let at = range.start;
  for (const { span, text } of edits) {
    pieces.push(bytes.subarray(at, span.start), Buffer.from(text));
    at = span.end;
  }
  return Buffer.concat([...pieces, bytes.subarray(at, range.end)]);
}
