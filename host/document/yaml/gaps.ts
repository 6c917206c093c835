/** Finds the text between a document's keys and values. No rule reads it, so nothing is known of what it holds. */
import type { Span } from "../../model/records.ts";

/** This matches a comment, or a line's text without the punctuation around it. */
const TEXT = /#[^\r\n]*|[^ \t\r\n\-.:,[\]{}](?:[^\r\n]*[^ \t\r\n\-.:,[\]{}])?/g;
const ANCHOR_OR_ALIAS = /^(?:<<: +\[?)?([&*])([\w.-]+)$/;

/** A password may start with `&` or `*`, but then it does not also appear with the other sign. */
function isAnchorInUse(text: string, bytes: Buffer): boolean {
  const [, sign, name] = ANCHOR_OR_ALIAS.exec(text) ?? [];
  return text === "<<" || (name !== undefined && bytes.includes(`${sign === "&" ? "*" : "&"}${name}`));
}

/** Gives the comments, tags and dropped values that lie `within` a span and outside all `tokens`. */
export function gapsBetween(bytes: Buffer, within: Span, tokens: Span[]): Span[] {
  const gaps: Span[] = [];
  let from = within.start;
  for (const { start, end } of [...tokens.toSorted((a, b) => a.start - b.start), { start: within.end, end: 0 }]) {
    for (const { 0: text, index } of bytes.toString("latin1", from, Math.min(start, within.end)).matchAll(TEXT)) {
      if (!isAnchorInUse(text, bytes)) gaps.push({ start: from + index, end: from + index + text.length });
    }
    from = Math.max(from, end);
  }
  return gaps;
}
