/** Collects the edits to one document's text. None of them deletes a comment, or repeats one. */

import type { Span } from "../model/records.ts";
import { firstWhere } from "../util/lists.ts";
import { beforeBlanks, beginsLine, endsLine, nextLine } from "./lines.ts";
import type { SyntaxTree } from "./tree.ts";

/** Its line breaks are line feeds, whatever the document's are. */
export interface Splice extends Span {
  text: string;
}

export class Splices {
  readonly #splices: (Splice & { depth: number })[] = [];

  constructor(readonly tree: SyntaxTree) {}

  /** Where several texts are put at one offset, that of the greatest `depth` comes first. */
  put(start: number, end: number, text: string, depth = Number.MAX_SAFE_INTEGER): void {
    if (end > start || text !== "") this.#splices.push({ start, end, text, depth });
  }

  commentsIn(start: number, end: number): Span[] {
    const { comments } = this.tree;
    const from = (offset: number): number => firstWhere(comments, (comment) => comment.start >= offset);
    return comments.slice(from(start), from(end));
  }

  /**
   * Replaces all but the comments. The first follows `text`, and each of the others gets a line at `indent`. So does
   * what comes after them, or what another edit `mayAppend`.
   */
  cut(start: number, end: number, text: string, indent: () => string, mayAppend = false): void {
    const comments = this.commentsIn(start, end);
    const needsSpace = comments.length > 0 && /\S/.test(text.at(-1) ?? this.tree.text.charAt(start - 1));
    let [from, filling] = [start, needsSpace ? `${text} ` : text];
    for (const comment of comments) {
      this.put(from, comment.start, filling);
      [from, filling] = [comment.end, `\n${indent()}`];
    }
    const isLast = comments.length > 0 && !mayAppend && endsLine(this.tree.text, end);
    this.put(from, Math.max(from, end), isLast ? "" : filling);
  }

  /** Deletes the span with its lines, if it has them to itself and holds no comment. */
  dropLines(start: number, end: number): boolean {
    const { text } = this.tree;
    const ownsLines = beginsLine(text, start) && endsLine(text, end) && this.commentsIn(start, end).length === 0;
    if (ownsLines) this.put(beforeBlanks(text, start), nextLine(text, end), "");
    return ownsLines;
  }

  /** Gives the splices in order, with those that touch joined, or undefined if two overlap. */
  get joined(): Splice[] | undefined {
    const joined: Splice[] = [];
    const sorted = this.#splices.toSorted((a, b) => a.start - b.start || a.end - b.end || b.depth - a.depth);
    for (const { start, end, text } of sorted) {
      const last = joined.at(-1);
      if (last && start < last.end) return undefined;
      if (last?.end === start) Object.assign(last, { end, text: last.text + text });
      else joined.push({ start, end, text });
    }
    return joined;
  }
}
