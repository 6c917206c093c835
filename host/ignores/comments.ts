/** Finds `# wardpack-ignore` comments, and the lines that each covers. It goes by indentation, so it reads templates too. */
import { typedLexemes } from "../yaml/lexer.ts";
import { type Directive, readDirective } from "./directive.ts";

const COMMENT = /#\s*wardpack-ignore(?![\w-]):?(.*)/;
const DOCUMENT_MARK = /^(?:---|\.\.\.)(?:\s|$)/;
const NO_CONTENT = /^\s*(?:#|$)/;
const TEMPLATE_ACTION = /^\s*\{\{/;

export interface IgnoreComment extends Directive {
  line: number;
  column: number;
  firstLine: number;
  lastLine: number;
  coversDocument: boolean;
  /** Whether it stands in a block of text, which is a comment only where that text is a patch. */
  isEmbedded: boolean;
}

function indentOf(line: string): number {
  return line.search(/\S/);
}

function isItem(line: string): boolean {
  return /^\s*-(?:\s|$)/.test(line);
}

/** Whether a line tells nothing of the structure. */
function isNeutral(line: string): boolean {
  return NO_CONTENT.test(line) || TEMPLATE_ACTION.test(line);
}

/** The index of the last line that is nested under the one at `head`. */
function blockEnd(lines: string[], head: number): number {
  const first = lines[head] ?? "";
  let last = head;
  for (let at = head + 1; at < lines.length; at++) {
    const line = lines[at] as string;
    const depth = indentOf(line) - indentOf(first);
    if (TEMPLATE_ACTION.test(line) && depth > 0) last = at;
    if (isNeutral(line)) continue;
    // A list may stand at the indentation of its key.
    if (DOCUMENT_MARK.test(line) || depth < 0 || (depth === 0 && (isItem(first) || !isItem(line)))) break;
    last = at;
  }
  return last;
}

function findFrom(lines: string[], from: number, step: 1 | -1, test: (line: string) => boolean): number {
  let at = from;
  while (at >= 0 && at < lines.length && !test(lines[at] as string)) at += step;
  return at;
}

/** Indexes of lines, for a comment on the line `at` that has `before` in front of it. */
function reachOf(lines: string[], at: number, before: string): { first: number; last: number; isDocument: boolean } {
  const standsAlone = before.trim() === "" || /^---\s*$/.test(before);
  if (!standsAlone) return { first: at, last: blockEnd(lines, at), isDocument: false };
  const above = lines[findFrom(lines, at, -1, (line) => !isNeutral(line))];
  let head = findFrom(lines, at + 1, 1, (line) => !isNeutral(line));
  if (above === undefined && lines[head]?.startsWith("---")) head = findFrom(lines, head + 1, 1, (l) => !isNeutral(l));
  const next = lines[head];
  if (next !== undefined && (above === undefined || DOCUMENT_MARK.test(above)) && !isItem(next))
    return { first: at, last: findFrom(lines, head, 1, (line) => DOCUMENT_MARK.test(line)) - 1, isDocument: true };
  const isHeadBeside = next !== undefined && !DOCUMENT_MARK.test(next);
  // A template's action may write the field, so those that follow at once are covered too.
  const isActionMeant =
    head > at + 1 && TEMPLATE_ACTION.test(lines[at + 1] ?? "") && indentOf(next ?? "") < before.length;
  return { first: at, last: isHeadBeside && !isActionMeant ? blockEnd(lines, head) : head - 1, isDocument: false };
}

/** `linesAbove` is for a text that is embedded in another. */
export function ignoreCommentsIn(text: string, linesAbove = 0): IgnoreComment[] {
  const source = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const lines = source.split("\n");
  const comments: IgnoreComment[] = [];
  let [at, lineStart] = [0, 0];
  for (const { type, lexeme, end } of typedLexemes(source)) {
    const found = type === "comment" || type === "block-scalar" ? COMMENT.exec(lexeme) : null;
    if (!found) continue;
    const start = end - lexeme.length;
    while (lineStart + (lines[at] as string).length < start) lineStart += (lines[at++] as string).length + 1;
    if (type === "block-scalar") {
      if (linesAbove === 0) comments.push(...ignoreCommentsIn(lexeme, at));
      continue;
    }
    const before = source.slice(lineStart, start);
    const { first, last, isDocument } = reachOf(lines, at, before);
    comments.push({
      ...readDirective(found[1] ?? ""),
      line: linesAbove + at + 1,
      column: [...before].length + found.index + 1,
      firstLine: linesAbove + first + 1,
      lastLine: linesAbove + last + 1,
      coversDocument: isDocument && linesAbove === 0,
      isEmbedded: linesAbove > 0,
    });
  }
  return comments;
}
