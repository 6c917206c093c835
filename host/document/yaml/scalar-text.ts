/** Reads a scalar's text. kubectl differs from `yaml` in escapes, in lines of blanks, and in taking U+2028 for a line break. */

import type { CST, Scalar } from "yaml";
import type { Span } from "../../model/records.ts";
import { TAB_INDENT, YamlError } from "./error.ts";

interface ScalarText {
  text: string;
  /** This offset in the source comes before any trailing empty lines. */
  end: number;
}

/** kubectl drops one carriage return before it parses, so that two count as one. */
const BREAK = /\r{0,2}\n|[\n\r\x85\u2028\u2029]/g;
const GAP_OR_APOSTROPHE = /[ \t\n\r\x85\u2028\u2029]+|''/g;
const GAP_OR_ESCAPE =
  /(?:\\(?=[\n\r\x85\u2028\u2029]))?[ \t\n\r\x85\u2028\u2029]+|\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/g;
const TRAILING_SPACE = /[ \t\r\n]*/y;
const LINE = /( *)([^\n\r\x85\u2028\u2029]*)(\r{0,2}\n|.)/sy;

const ESCAPE_LETTERS = "0abt\tnvfre \"'\\N_LP";
const ESCAPE_VALUES = "\0\x07\b\t\t\n\v\f\r\x1b \"'\\\x85\xa0\u2028\u2029";

function normalBreak(written: string): string {
  return written === "\u2028" || written === "\u2029" ? written : "\n";
}

/** A line break is a space, unless empty lines follow it. */
function folded(breaks: string): string {
  return breaks.startsWith("\n") ? breaks.slice(1) || " " : breaks;
}

function gapText(gap: string): string {
  const breaks = (gap.match(BREAK) ?? []).map(normalBreak).join("");
  if (breaks === "") return gap;
  return gap.startsWith("\\") ? breaks.slice(1) : folded(breaks);
}

function escapeText(written: string, offset: number): string {
  if (written.length === 2) {
    const known = ESCAPE_VALUES[ESCAPE_LETTERS.indexOf(written.charAt(1))];
    if (known !== undefined) return known;
    throw new YamlError("kubectl does not know this escape; double the backslash, or use single quotes", offset);
  }
  const code = Number.parseInt(written.slice(2), 16);
  if (code <= 0x10ffff && (code & ~0x7ff) !== 0xd800) return String.fromCodePoint(code);
  throw new YamlError("this escape is no character; write a surrogate pair as one \\U escape", offset);
}

function flowText(source: string, { type, range: [start, end] }: Scalar.Parsed): string {
  if (type === "PLAIN") return source.slice(start, end).replace(GAP_OR_APOSTROPHE, gapText);
  const body = source.slice(start + 1, end - 1);
  if (type === "QUOTE_SINGLE")
    return body.replace(GAP_OR_APOSTROPHE, (found) => (found === "''" ? "'" : gapText(found)));
  return body.replace(GAP_OR_ESCAPE, (found, index) =>
    /^\\[^\n\r\x85\u2028\u2029]/.test(found) ? escapeText(found, start + 1 + index) : gapText(found),
  );
}

function* linesFrom(source: string, from: number): Generator<Span & { indent: number; lineBreak: string }> {
  for (let start = from; start < source.length; ) {
    LINE.lastIndex = start;
    const [line = "", spaces = "", , lineBreak = ""] = LINE.exec(source) ?? [];
    const end = start + line.length - lineBreak.length;
    yield { start, end, indent: spaces.length, lineBreak: normalBreak(lineBreak) };
    start += line.length;
  }
}

/** The deepest of the first line with text and the empty lines before it sets the indentation. */
function detectedIndent(source: string, from: number, least: number): number {
  let deepest = least;
  for (const { start, indent, end } of linesFrom(source, from)) {
    if (source[start + indent] === "\t") {
      throw new YamlError("kubectl takes this tab for indentation; use spaces, or a header such as |2", start + indent);
    }
    deepest = Math.max(deepest, indent);
    if (start + indent < end) break;
  }
  return deepest;
}

function blockText(source: string, token: CST.BlockScalar): ScalarText {
  const written = token.props as CST.SourceToken[];
  const [header, last] = [written[0], written.at(-1)] as [CST.SourceToken, CST.SourceToken];
  const from = last.offset + last.source.length;
  const digit = Number(header.source.replace(/\D/g, ""));
  const indent = digit > 0 ? token.indent + digit : detectedIndent(source, from, token.indent + 1);
  const result = { text: "", end: header.offset + 1 };
  let breaks = "";
  let previous: "none" | "text" | "indented" = "none";
  for (const line of linesFrom(source, from)) {
    if (line.start + Math.min(line.indent, indent) < line.end) {
      if (line.indent < indent) break;
      const content = source.slice(line.start + indent, line.end);
      const kind = /^[ \t]/.test(content) ? "indented" : "text";
      const folds = header.source.startsWith(">") && previous === "text" && kind === "text";
      result.text += (folds ? folded(breaks) : breaks) + content;
      result.end = line.end;
      [breaks, previous] = ["", kind];
    }
    breaks += line.lineBreak;
  }
  const lost = source.slice(Math.max(from, result.end), from + token.source.length).search(/^ *[^\s#]/m);
  if (lost >= 0) {
    throw new YamlError("this line is indented less than an empty one above it", Math.max(from, result.end) + lost);
  }
  if (header.source.includes("+")) result.text += breaks;
  else if (!header.source.includes("-") && previous !== "none") result.text += breaks.charAt(0);
  return result;
}

/** kubectl refuses a tab within the indentation of each line up to the next text, empty lines and comments too. */
export function refuseTabIndent(source: string, { range: [start, end] }: Scalar.Parsed, parentIndent: number): void {
  TRAILING_SPACE.lastIndex = end;
  const span = source.slice(start, end) + TRAILING_SPACE.exec(source)?.[0];
  if (start === end || !span.includes("\t")) return;
  for (const { 0: found, index } of span.matchAll(/[\n\r] *(?=\t)/g)) {
    if (found.length - 1 <= parentIndent) throw new YamlError(TAB_INDENT, start + index + found.length);
  }
}

/** `source` ends in a line break. */
export function scalarText(source: string, node: Scalar.Parsed): ScalarText {
  if (node.srcToken?.type === "block-scalar") return blockText(source, node.srcToken);
  return { text: flowText(source, node), end: node.range[1] };
}
