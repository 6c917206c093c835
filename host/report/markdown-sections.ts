/** Lays out the lists of a Markdown report within a number of bytes. */

import { groupedBy } from "../util/lists.ts";

/** A list of more items than this is folded, unless it says why the run fails. */
const MOST_UNFOLDED = 10;

export interface Section {
  title: string;
  /** Where room is short, the sections of a lower rank are filled first, and those of one rank take turns. */
  rank: number;
  isAlwaysOpen?: boolean;
  size: number;
  /** An item is made on demand, since few of very many are shown. */
  linesAt(index: number): string[];
}

export function listing<T>(items: T[], linesOf: (item: T) => string[]): Pick<Section, "size" | "linesAt"> {
  return { size: items.length, linesAt: (index) => linesOf(items[index] as T) };
}

function written({ title, size, isAlwaysOpen }: Section, items: string[]): string {
  const heading = `${title} (${size})`;
  const cut = items.length < size ? `Left out ${size - items.length} of these for lack of room.\n` : "";
  const body = [items.join(""), cut].filter(Boolean).join("\n");
  if (isAlwaysOpen || size <= MOST_UNFOLDED) return `\n### ${heading}\n\n${body}`;
  return `\n<details>\n<summary>${heading}</summary>\n\n${body}\n</details>\n`;
}

function describeCut(count: number): string {
  return `\nThis report leaves out ${count} of its items to fit in a comment. \`--format json\` lists them all.\n`;
}

/** Stops at the first item that does not fit, so that none is shown in place of a more important one. */
function fill(shown: Map<Section, string[]>, room: number): void {
  const ranks = groupedBy(
    [...shown].sort(([a], [b]) => a.rank - b.rank),
    ([{ rank }]) => rank,
  );
  let left = room;
  for (const peers of ranks.values()) {
    for (let index = 0; peers.some(([{ size }]) => index < size); index++) {
      for (const [section, items] of peers.filter(([{ size }]) => index < size)) {
        const item = `- ${section.linesAt(index).join("\\\n  ")}\n`;
        left -= Buffer.byteLength(item);
        if (left < 0) return;
        items.push(item);
      }
    }
  }
}

/** Every section that has items keeps its title and its count, however little room there is. */
export function layOut(all: Section[], bytes: number): string {
  const shown = new Map(all.filter(({ size }) => size > 0).map((section) => [section, [] as string[]]));
  const text = (): string => {
    const cut = [...shown].reduce((sum, [{ size }, items]) => sum + size - items.length, 0);
    return [...shown].map(([section, items]) => written(section, items)).join("") + (cut > 0 ? describeCut(cut) : "");
  };
  // A section gains one empty line along with its items.
  fill(shown, bytes - Buffer.byteLength(text()) - shown.size);
  return text();
}
