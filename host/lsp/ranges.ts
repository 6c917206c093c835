/** Turns places in files into the protocol's ranges, which count lines from 0 and characters in UTF-16. */

import type { Position, Range } from "vscode-languageserver";
import { typedLexemes } from "../document/yaml/lexer.ts";
import type { Span } from "../model/records.ts";
import type { SourceText } from "../model/source-text.ts";

/** So much of a very long line is searched for the end of a value. */
const LONGEST_LEXED = 4096;

/** An editor shows no byte order mark, unless it has sent the text with one. */
export interface ShownText {
  text: SourceText;
  showsMark: boolean;
}

export const TOP: Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

function lineOf({ text }: ShownText, line: number): string {
  const { start, end } = text.lineSpan(line);
  return text.bytes.toString("utf8", start, end);
}

function rangeOn(shown: ShownText, line: number, start: number, end: number): Range {
  const mark = line === 1 && shown.showsMark && shown.text.lineSpan(1).start > 0 ? 1 : 0;
  return { start: { line: line - 1, character: mark + start }, end: { line: line - 1, character: mark + end } };
}

/** As in a code frame, a value of several lines is marked on its first. */
export function rangeOfSpan(shown: ShownText, span: Span): Range {
  const { text } = shown;
  const { line } = text.position(span.start);
  const own = text.lineSpan(line);
  const start = text.bytes.toString("utf8", own.start, span.start).length;
  const marked = text.bytes.toString("utf8", span.start, Math.min(span.end, own.end)).trimEnd();
  return marked === "" ? rangeOfRest(shown, line, start) : rangeOn(shown, line, start, start + marked.length);
}

/** A mark without width is easily missed, so one at the end of a line or of the file takes what stands before it. */
function rangeOfRest(shown: ShownText, line: number, start: number): Range {
  let [at, content] = [line, lineOf(shown, line).trimEnd()];
  if (start < content.length) return rangeOn(shown, line, start, content.length);
  while (content === "" && at > 1) content = lineOf(shown, --at).trimEnd();
  return rangeOn(shown, at, Math.max(0, content.search(/\S/)), content.length);
}

/** Marks the key or the value that starts at a place. The line and the column count from 1, as reports do. */
export function rangeAt(shown: ShownText, line = 1, column?: number): Range {
  const content = lineOf(shown, line);
  let start = column === undefined ? Math.max(0, content.search(/\S/)) : 0;
  for (let count = 1; count < (column ?? 0) && start < content.length; count++)
    start += (content.codePointAt(start) as number) > 0xffff ? 2 : 1;
  for (const { type, lexeme, end } of column === undefined ? [] : typedLexemes(content.slice(0, LONGEST_LEXED))) {
    const isValue = /^plain$|scalar|alias|anchor/.test(type ?? "");
    if (isValue && end - lexeme.length === start && end > start) return rangeOn(shown, line, start, end);
  }
  return rangeOfRest(shown, line, start);
}

function isAfter(a: Position, b: Position): boolean {
  return a.line > b.line || (a.line === b.line && a.character > b.character);
}

/** Ranges that only touch count too, since a cursor may stand at the end of a word. */
export function overlap(a: Range, b: Range): boolean {
  return !isAfter(a.start, b.end) && !isAfter(b.start, a.end);
}
