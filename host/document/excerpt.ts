/** Cuts the lines of a code frame out of a file, with its secrets hidden. */

import type { Excerpt } from "../model/excerpt.ts";
import { HIDDEN } from "../model/excerpt.ts";
import type { Span } from "../model/records.ts";
import type { SourceText } from "../model/source-text.ts";
import { withoutControls } from "../util/printable.ts";
import { spansIn } from "./masked-spans.ts";

export const LINES_BEFORE = 2;
/** A frame shows so many bytes of a long line, of which `LEAD` come before the finding. */
const WINDOW = 100;
const LEAD = 60;
const HASH = 0x23;

/** A line that is cut short says so, unless only a comment is lost. */
function ellipsis(bytes: Buffer, cut: number, end: number, secrets: Span[]): string {
  const [first] = spansIn(secrets, { start: cut, end });
  return cut >= end || (first && first.start <= cut && bytes[first.start] === HASH) ? "" : "…";
}

/** A comment is left out rather than masked. */
function shown(bytes: Buffer, start: number, end: number, secrets: Span[]): string {
  let text = "";
  let at = start;
  for (const secret of spansIn(secrets, { start, end })) {
    if (secret.start > at) text += bytes.toString("utf8", at, secret.start);
    const isComment = bytes[secret.start] === HASH;
    if (!isComment) text += /^ */.exec(bytes.toString("latin1", Math.max(at, secret.start), end))?.[0] + HIDDEN;
    at = secret.end;
  }
  return withoutControls((at < end ? text + bytes.toString("utf8", at, end) : text).replaceAll("\t", " "));
}

function atCharacterStart(bytes: Buffer, offset: number): number {
  return ((bytes[offset] ?? 0) & 0xc0) === 0x80 ? atCharacterStart(bytes, offset - 1) : offset;
}

export function excerptOf(text: SourceText, span: Span, secrets: Span[]): Excerpt {
  const { bytes } = text;
  const { line } = text.position(span.start);
  const own = text.lineSpan(line);
  const from = span.start - own.start > WINDOW ? atCharacterStart(bytes, span.start - LEAD) : own.start;
  const to = Math.min(own.end, atCharacterStart(bytes, Math.max(from + WINDOW, span.start + WINDOW - LEAD)));
  const markEnd = Math.max(span.start, Math.min(span.end, to));
  const before = (from > own.start ? "…" : "") + shown(bytes, from, span.start, secrets);
  const marked = shown(bytes, span.start, markEnd, secrets);
  const after = shown(bytes, markEnd, to, secrets).trimEnd() + ellipsis(bytes, to, own.end, secrets);

  const lines = [{ number: line, text: before + marked + after }];
  for (let number = line - 1; number >= Math.max(1, line - LINES_BEFORE) && from === own.start; number--) {
    const { start, end } = text.lineSpan(number);
    const cut = Math.min(end, atCharacterStart(bytes, start + WINDOW));
    const earlier = shown(bytes, start, cut, secrets).trimEnd() + ellipsis(bytes, cut, end, secrets);
    if (/^\s*…?$/.test(earlier) || earlier.startsWith("---")) break;
    lines.unshift({ number, text: earlier });
  }
  return { lines, before, marked };
}
