/** Makes the hunks of a unified diff from the edits themselves, since to search for them takes quadratic time. */

import type { StructuredPatchHunk } from "diff";
import type { TextEdit } from "../../editor/text-edits.ts";
import type { Span } from "../../model/records.ts";
import type { SecretTest } from "./secret-lines.ts";

const CONTEXT = 3;

export interface DiffLine extends Span {
  /** The text includes the line break, if there is one. */
  text: string;
}

/** The old lines from `from` up to `to` give way to the new ones from `newFrom` up to `newTo`. */
interface LineChange {
  from: number;
  to: number;
  newFrom: number;
  newTo: number;
}

export function linesOf(bytes: Buffer): DiffLine[] {
  const lines: DiffLine[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(0x0a, start) + 1 || bytes.length;
    lines.push({ start, end, text: bytes.toString("utf8", start, end) });
    start = end;
  }
  return lines;
}

/** Gives the places of ascending offsets after the edits. One whose byte is replaced becomes NaN. */
function shifted(offsets: number[], edits: TextEdit[]): number[] {
  let [next, shift] = [0, 0];
  return offsets.map((offset) => {
    for (let edit = edits[next]; edit && edit.span.end <= offset; edit = edits[++next])
      shift += Buffer.byteLength(edit.text) - (edit.span.end - edit.span.start);
    return (edits[next]?.span.start ?? Number.POSITIVE_INFINITY) <= offset ? Number.NaN : offset + shift;
  });
}

function changesOf(before: DiffLine[], after: DiffLine[], rounds: TextEdit[][]): LineChange[] {
  let starts = before.map(({ start }) => start);
  for (const edits of rounds) starts = shifted(starts, edits);
  const indexByStart = new Map(after.map(({ start }, index) => [start, index]));
  const changes: LineChange[] = [];
  let [from, newFrom] = [0, 0];
  for (let to = 0; to <= before.length; to++) {
    const newTo = to === before.length ? after.length : indexByStart.get(starts[to] as number);
    if (newTo === undefined || before[to]?.text !== after[newTo]?.text) continue;
    if (to > from || newTo > newFrom) changes.push({ from, to, newFrom, newTo });
    [from, newFrom] = [to + 1, newTo + 1];
  }
  return changes;
}

function marked(mark: string, lines: DiffLine[]): string[] {
  return lines.flatMap(({ text }) =>
    text.endsWith("\n") ? mark + text.slice(0, -1) : [mark + text, "\\ No newline at end of file"],
  );
}

/**
 * No hunk shows an old line that is secret. The result is undefined where one would have to, since `git apply` puts
 * a hunk that ends without context at the end of the file.
 */
export function hunksOf(
  before: DiffLine[],
  after: DiffLine[],
  rounds: TextEdit[][],
  isSecret: SecretTest,
): StructuredPatchHunk[] | undefined {
  const groups: LineChange[][] = [];
  for (const change of changesOf(before, after, rounds)) {
    if (before.slice(change.from, change.to).some((line) => isSecret(line, true))) return undefined;
    const end = groups.at(-1)?.at(-1)?.to ?? Number.NEGATIVE_INFINITY;
    const joins = change.from - end <= 2 * CONTEXT && !before.slice(end, change.from).some((line) => isSecret(line));
    if (joins) groups.at(-1)?.push(change);
    else groups.push([change]);
  }
  const reach = (index: number, step: number, most: number): number => {
    const line = before[index];
    return most > 0 && line && !isSecret(line) ? 1 + reach(index + step, step, most - 1) : 0;
  };

  const hunks: StructuredPatchHunk[] = [];
  for (const changes of groups) {
    const [first, last] = [changes[0], changes.at(-1)] as [LineChange, LineChange];
    const next = before[last.to];
    const trailing = next && !isSecret(next, true) ? 1 + reach(last.to + 1, 1, CONTEXT - 1) : 0;
    const endsFile = last.to + trailing === before.length;
    if (trailing === 0 && !endsFile) return undefined;
    // `patch` takes less context after than before to mean the end of the file.
    const leading = reach(first.from - 1, -1, endsFile ? CONTEXT : trailing);
    const lines = changes.flatMap((change, index) => [
      ...marked(" ", before.slice(changes[index - 1]?.to ?? first.from - leading, change.from)),
      ...marked("-", before.slice(change.from, change.to)),
      ...marked("+", after.slice(change.newFrom, change.newTo)),
    ]);
    hunks.push({
      oldStart: first.from - leading + 1,
      oldLines: leading + last.to - first.from + trailing,
      newStart: first.newFrom - leading + 1,
      newLines: leading + last.newTo - first.newFrom + trailing,
      lines: lines.concat(marked(" ", before.slice(last.to, last.to + trailing))),
    });
  }
  return hunks;
}
