/** Finds `# wardpack-ignore` and `# trivy:ignore` comments, and the lines that each covers. It goes by indentation, so it reads templates too. */

import { typedLexemes } from "../document/yaml/lexer.ts";
import { getOrSet } from "../util/once.ts";
import { bareReason, type Directive, readDirective } from "./directive.ts";
import { readTrivyDirectives } from "./trivy.ts";

const OWN = /#\s*wardpack-ignore(?![\w-]):?(.*)/;
const TRIVY = /#\s*(trivy:ignore:.*)/;
const COMMENT = new RegExp(`${OWN.source}|${TRIVY.source}`);
const OPENING = /^#+\s*(?:wardpack-ignore|trivy:ignore:)/;
const BARE_DASH = /^\s*-\s*(?:#.*)?$/;
const DOCUMENT_MARK = /^(?:---|\.\.\.)(?:\s|$)/;
const NO_CONTENT = /^\s*(?:#|$)/;
const TEMPLATE_ACTION = /^\s*\{\{/;

export interface IgnoreComment extends Directive {
  /** The names are ids of Trivy's checks. */
  isForPeer?: boolean;
  expires?: string;
  line: number;
  column: number;
  firstLine: number;
  lastLine: number;
  coversFile: boolean;
  /** It stands in a block of text, where it counts only if that text is a patch. */
  isEmbedded: boolean;
}

function indentOf(line: string): number {
  return line.search(/\S/);
}

function isItem(line: string): boolean {
  return /^\s*-(?:\s|$)/.test(line);
}

/** Such a line tells nothing of the structure. */
function isNeutral(line: string): boolean {
  return NO_CONTENT.test(line) || TEMPLATE_ACTION.test(line);
}

/** Gives the index of the last line that is nested under the one at `head`. */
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

interface CommentScope {
  /** This is the index of the last line. */
  last: number;
  isFile?: boolean;
}

/** What is worked out for one comment is kept, since thousands may share it. */
class Outline {
  readonly lines: string[];
  /** For each line, these hold the index of the nearest line at or above it, and at or below it, that is not neutral. */
  readonly #above: Int32Array;
  readonly #below: Int32Array;
  readonly #blockEnds = new Map<number, number>();
  readonly #documentEnds = new Map<number, number>();

  constructor(source: string) {
    // What follows the last line break is no line; for an embedded text it would be the next of its holder.
    const lines = source.replace(/\n$/, "").split("\n");
    this.lines = lines;
    this.#above = new Int32Array(lines.length);
    this.#below = new Int32Array(lines.length);
    for (const [at, line] of lines.entries()) this.#above[at] = isNeutral(line) ? this.#upFrom(at - 1) : at;
    for (let at = lines.length - 1; at >= 0; at--)
      this.#below[at] = this.#above[at] === at ? at : this.#downFrom(at + 1);
  }

  blockEnd(head: number): number {
    return getOrSet(this.#blockEnds, head, () => blockEnd(this.lines, head));
  }

  /** The comment stands alone on the line `at`, after `indent` columns. */
  scopeBelow(at: number, indent: number): CommentScope {
    const { lines } = this;
    const upper = this.#upFrom(at);
    const above = lines[upper];
    let head = this.#downFrom(at + 1);
    if (above === undefined && lines[head]?.startsWith("---")) head = this.#downFrom(head + 1);
    const next = lines[head];
    if (next !== undefined && (above === undefined || DOCUMENT_MARK.test(above)) && !isItem(next)) {
      const last = this.#documentEnd(head);
      const isFirst = above === undefined || this.#upFrom(upper - 1) < 0;
      return { last, isFile: isFirst && this.#downFrom(last + 2) >= lines.length };
    }
    // It counts as if it stood beside the dash, or a fix that adds a field would move a finding out of its reach.
    if (above !== undefined && BARE_DASH.test(above) && indent > indentOf(above)) return { last: this.blockEnd(upper) };
    // A comment that is indented further than the next line ends the block above. A template's action may write the
    // field.
    const isHeadMeant = next !== undefined && !DOCUMENT_MARK.test(next) && indentOf(next) >= indent;
    return { last: isHeadMeant ? this.blockEnd(head) : head - 1 };
  }

  #upFrom(at: number): number {
    return this.#above[at] ?? -1;
  }

  #downFrom(at: number): number {
    return this.#below[at] ?? this.lines.length;
  }

  #documentEnd(head: number): number {
    let last = this.#documentEnds.get(head) ?? head;
    while (!DOCUMENT_MARK.test(this.lines[last + 1] ?? "---")) last++;
    this.#documentEnds.set(head, last);
    return last;
  }
}

/** A comment may hold ours and Trivy's. */
function directivesIn(comment: string): Pick<IgnoreComment, keyof Directive | "isForPeer" | "expires">[] {
  const own = OWN.exec(comment)?.[1];
  const { directives, reason } = readTrivyDirectives(TRIVY.exec(comment.replace(OWN, ""))?.[1] ?? "");
  return [
    ...(own === undefined ? [] : [readDirective(own)]),
    ...directives.map(({ id, expires }) => ({ names: [id], reason: bareReason(reason), expires, isForPeer: true })),
  ];
}

/** `linesAbove` is for a text that is embedded in another. */
export function ignoreCommentsIn(text: string, linesAbove = 0): IgnoreComment[] {
  const source = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const outline = new Outline(source);
  const { lines } = outline;
  const comments: IgnoreComment[] = [];
  let [at, lineStart] = [0, 0];
  for (const { type, lexeme, end } of typedLexemes(source)) {
    const found = type === "comment" || type === "block-scalar" ? COMMENT.exec(lexeme) : null;
    if (!found) continue;
    const start = end - lexeme.length;
    while (lineStart + (lines[at] as string).length < start) lineStart += (lines[at++] as string).length + 1;
    if (type === "block-scalar") {
      if (linesAbove === 0) for (const comment of ignoreCommentsIn(lexeme, at)) comments.push(comment);
      continue;
    }
    const before = source.slice(lineStart, start);
    const standsAlone = /^(?:---)?\s*$/.test(before);
    // It was commented out with its line, or is only spoken of.
    if (standsAlone && !OPENING.test(lexeme)) continue;
    const { last, isFile = false }: CommentScope = standsAlone
      ? outline.scopeBelow(at, before.length)
      : { last: outline.blockEnd(at) };
    const place = {
      line: linesAbove + at + 1,
      column: [...before].length + found.index + 1,
      firstLine: linesAbove + at + 1,
      lastLine: linesAbove + last + 1,
      coversFile: isFile && linesAbove === 0,
      isEmbedded: linesAbove > 0,
    };
    for (const directive of directivesIn(lexeme)) comments.push({ ...directive, ...place });
  }
  return comments;
}
