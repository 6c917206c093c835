/** Adds entries to, and removes them from, collections that are laid out by indentation. */
import { beforeBlanks, beginsLine, columnOf, lineEnd, nextLine } from "./lines.ts";
import { blockLines, type Member, type Moved } from "./serialize.ts";
import type { Splices } from "./splices.ts";
import type { Style } from "./style.ts";
import type { SyntaxEntry, SyntaxNode } from "./tree.ts";

const COMMENT_LINE = /( *)#.*\r?\n/y;

export class BlockEditor {
  /** The comments of these entries have moved with them. */
  readonly #carried = new Set<SyntaxEntry>();

  constructor(
    private readonly splices: Splices,
    private readonly style: Style,
  ) {}

  /** Adds below the line of `offset`, and below the comments that are indented as if they were part of it. */
  addBelow(offset: number, members: Member[], column: number, depth: number): void {
    const { text } = this.splices.tree;
    let at = nextLine(text, offset);
    COMMENT_LINE.lastIndex = at;
    while ((COMMENT_LINE.exec(text)?.[1]?.length ?? 0) > column) at = COMMENT_LINE.lastIndex;
    const lines = blockLines(members, this.style, (name, moved) => this.#carry(name, moved));
    this.splices.put(at, at, lines.map((line) => `${line && " ".repeat(column) + line}\n`).join(""), depth);
  }

  /** This must come after every addition, which may take an entry's text along. */
  remove({ entries }: SyntaxNode, removed: Set<SyntaxEntry>): void {
    const { text } = this.splices.tree;
    const first = entries[0] as SyntaxEntry;
    const successor = entries.find((entry) => !removed.has(entry));
    // After a dash, the next entry moves up to take the first one's place.
    const movesUp =
      successor && !beginsLine(text, first.start) && this.splices.commentsIn(first.start, successor.start).length === 0;
    if (movesUp) this.splices.put(first.start, successor.start, "");
    for (const entry of removed) {
      if (!movesUp || entry.start > successor.start) this.#removeEntry(entry);
    }
  }

  #removeEntry(entry: SyntaxEntry): void {
    const { text } = this.splices.tree;
    const [start, end] = [entry.start, lineEnd(text, entry.end)];
    if (this.#carried.has(entry)) this.splices.put(beforeBlanks(text, start), nextLine(text, end), "");
    else if (!this.splices.dropLines(start, end)) {
      const from = this.splices.commentsIn(start, end).length > 0 ? start : beforeBlanks(text, start);
      // A comment that stood further right could become part of a block scalar above it.
      this.splices.cut(from, end, "", () => " ".repeat(columnOf(text, start)));
    }
  }

  #carry(name: string, { from, isInBlock }: Moved): string[] | undefined {
    const { text } = this.splices.tree;
    if (!isInBlock || from.name !== name || !beginsLine(text, from.start)) return undefined;
    this.#carried.add(from);
    const indentation = new RegExp(`^ {0,${columnOf(text, from.start)}}`);
    const lines = text.slice(from.start, lineEnd(text, from.end)).split(/\r?\n/);
    return lines.map((line) => line.replace(indentation, ""));
  }
}
