/** Adds entries to, and removes them from, collections in brackets, as JSON's are. One entry at least must stay. */
import { afterBlanks, beforeBlanks, beginsLine, indentOf, lineEnd } from "./lines.ts";
import { flowMember, type Member } from "./spelling.ts";
import type { Splices } from "./splices.ts";
import type { Style } from "./style.ts";
import type { Entry, Tree, Written } from "./tree.ts";

const REST_OF_LINE = /[ \t]*(?:,[ \t]*)?[#\r\n]/y;

export class FlowEditor {
  constructor(
    private readonly tree: Tree,
    private readonly style: Style,
    private readonly splices: Splices,
  ) {}

  change({ entries }: Written, added: Member[], removed: Set<Entry>): void {
    const { text } = this.tree;
    const last = entries.findLast((entry) => !removed.has(entry)) as Entry;
    const hasFinalComma = entries.at(-1)?.comma !== undefined;
    for (const entry of removed) this.#remove(entry, entry.start > last.start);

    const indent = beginsLine(text, last.start) ? indentOf(text, last.start) : undefined;
    const members = added.map((member) => flowMember(member, this.style, indent));
    // A comma would join a bare "key:" as part of the key.
    const gap = last.lead === last.end && added.length > 0 ? " " : "";
    if (indent !== undefined && added.length > 0 && this.#endsItsLine(last)) {
      const end = lineEnd(text, last.end);
      if (last.comma === undefined) this.splices.put(last.end, last.end, `${gap},`, 1);
      this.splices.put(end, end, `\n${indent}${members.join(`,\n${indent}`)}${hasFinalComma ? "," : ""}`, 0);
      return;
    }
    const comma = indent === undefined ? this.style.comma : `,\n${indent}`;
    this.splices.put(last.end, last.end, gap + members.map((member) => comma + member).join(""), 0);
    if (last.comma !== undefined && !hasFinalComma) this.splices.put(last.comma, last.comma + 1, "");
  }

  #endsItsLine({ end, comma }: Entry): boolean {
    REST_OF_LINE.lastIndex = end;
    return REST_OF_LINE.test(this.tree.text) && (comma ?? 0) < REST_OF_LINE.lastIndex;
  }

  #remove({ start, end, comma }: Entry, isAtEnd: boolean): void {
    const { text } = this.tree;
    const stop = comma === undefined ? end : comma + 1;
    if (this.splices.dropLines(start, stop)) return;
    const takesSpaceBefore = isAtEnd && !beginsLine(text, start);
    const [from, to] = takesSpaceBefore
      ? [beforeBlanks(text, start), stop]
      : [start, isAtEnd && text[afterBlanks(text, stop)] !== "#" ? stop : afterBlanks(text, stop)];
    this.splices.cut(from, to, "", () => indentOf(text, start));
  }
}
