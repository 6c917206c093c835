/** Cuts the lines of a code frame out of a file, with its secrets hidden. */
import type { SourceText } from "../input/source-text.ts";
import type { Span } from "../runtime/checker.ts";
import { withoutControls } from "./terminal.ts";

const LINES_BEFORE = 2;
/** In bytes: how much of a long line is shown, and how much of that comes before the finding. */
const WINDOW = 100;
const LEAD = 60;
const HIDDEN = "********";

export interface Excerpt {
  /** The finding is on the last. */
  lines: { number: number; text: string }[];
  /** The last line's text before the finding, and the part to underline. */
  before: string;
  marked: string;
}

/** Sorted, and with no overlaps. */
export function mergedSpans(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  return merged;
}

function firstEndingAfter(spans: Span[], offset: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle] as Span).end > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

function shown(bytes: Buffer, start: number, end: number, secrets: Span[]): string {
  let text = "";
  let at = start;
  for (let i = firstEndingAfter(secrets, start); i < secrets.length && (secrets[i] as Span).start < end; i++) {
    const secret = secrets[i] as Span;
    if (secret.start > at) text += bytes.toString("utf8", at, secret.start);
    text += /^ */.exec(bytes.toString("latin1", Math.max(at, secret.start), end))?.[0] + HIDDEN;
    at = secret.end;
  }
  return withoutControls((at < end ? text + bytes.toString("utf8", at, end) : text).replaceAll("\t", " "));
}

function atCharacterStart(bytes: Buffer, offset: number): number {
  return ((bytes[offset] ?? 0) & 0xc0) === 0x80 ? atCharacterStart(bytes, offset - 1) : offset;
}

/** No reader looks into comments, so nothing is known of what they hold. */
function withoutComment(text: string): string {
  return text.replace(/(^|\s)#.*$/, "").trimEnd();
}

export function excerptOf(text: SourceText, span: Span, secrets: Span[]): Excerpt {
  const { bytes } = text;
  const { line } = text.position(span.start);
  const own = text.lineSpan(line);
  const from = span.start - own.start > WINDOW ? atCharacterStart(bytes, span.start - LEAD) : own.start;
  const to = Math.min(own.end, atCharacterStart(bytes, Math.max(from + WINDOW, span.start + WINDOW - LEAD)));
  const markEnd = Math.max(span.start, Math.min(span.end, to));
  const before = (from > own.start ? "…" : "") + shown(bytes, from, span.start, secrets);
  const value = shown(bytes, span.start, markEnd, secrets);
  // A value that goes on below, as a block scalar does, may have a comment on its first line.
  const marked = span.end > own.end ? withoutComment(value) : value;
  const after = withoutComment(shown(bytes, markEnd, to, secrets) + (to < own.end ? "…" : ""));

  const lines = [{ number: line, text: before + marked + after }];
  for (let number = line - 1; number >= Math.max(1, line - LINES_BEFORE) && from === own.start; number--) {
    const { start, end } = text.lineSpan(number);
    const cut = Math.min(end, atCharacterStart(bytes, start + WINDOW));
    const earlier = withoutComment(shown(bytes, start, cut, secrets) + (cut < end ? "…" : ""));
    if (earlier === "" || earlier.startsWith("---")) break;
    lines.unshift({ number, text: earlier });
  }
  return { lines, before, marked };
}
