/** Adds entries to, and removes them from, collections in brackets, as JSON's are. One entry at least must stay. */
import { afterBlanks, beforeBlanks, beginsLine, indentOf, lineEnd } from "./lines.ts";
import { flowMember, type Member } from "./serialize.ts";
import type { Splices } from "./splices.ts";
import type { Style } from "./style.ts";
import type { SyntaxEntry } from "./tree.ts";

const REST_OF_LINE = /[ \t]*(?:,[ \t]*)?[#\r\n]/y;

function endsItsLine(text: string, { end, comma }: SyntaxEntry): boolean {
  REST_OF_LINE.lastIndex = end;
  return REST_OF_LINE.test(text) && (comma ?? 0) < REST_OF_LINE.lastIndex;
}

function remove(splices: Splices, { start, end, comma }: SyntaxEntry, isAtEnd: boolean): void {
  const { text } = splices.tree;
  const stop = comma === undefined ? end : comma + 1;
  if (splices.dropLines(start, stop)) return;
  const takesSpaceBefore = isAtEnd && !beginsLine(text, start);
  const [from, to] = takesSpaceBefore
    ? [beforeBlanks(text, start), stop]
    : [start, isAtEnd && text[afterBlanks(text, stop)] !== "#" ? stop : afterBlanks(text, stop)];
  splices.cut(from, to, "", () => indentOf(text, start));
}

export function editFlow(
  splices: Splices,
  style: Style,
  entries: SyntaxEntry[],
  added: Member[],
  removed: Set<SyntaxEntry>,
): void {
  const { text } = splices.tree;
  const last = entries.findLast((entry) => !removed.has(entry)) as SyntaxEntry;
  const hasFinalComma = entries.at(-1)?.comma !== undefined;
  for (const entry of removed) remove(splices, entry, entry.start > last.start);

  const indent = beginsLine(text, last.start) ? indentOf(text, last.start) : undefined;
  const members = added.map((member) => flowMember(member, style, indent));
  // A comma would join a bare "key:" as part of the key.
  const gap = last.lead === last.end && added.length > 0 ? " " : "";
  if (indent !== undefined && added.length > 0 && endsItsLine(text, last)) {
    const end = lineEnd(text, last.end);
    if (last.comma === undefined) splices.put(last.end, last.end, `${gap},`, 1);
    splices.put(end, end, `\n${indent}${members.join(`,\n${indent}`)}${hasFinalComma ? "," : ""}`, 0);
    return;
  }
  const comma = indent === undefined ? style.comma : `,\n${indent}`;
  splices.put(last.end, last.end, gap + members.map((member) => comma + member).join(""), 0);
  if (last.comma !== undefined && !hasFinalComma) splices.put(last.comma, last.comma + 1, "");
}
