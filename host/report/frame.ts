/** Draws an excerpt, within the width of the screen. */
import type { Excerpt } from "../model/excerpt.ts";
import { printable } from "../util/printable.ts";
import { type Screen, widthOf } from "./terminal.ts";

/** So many cells of the finding are kept in sight, and so many before it. */
const SIGHT = 40;
const LEAD = 12;

/** Keeps the cells of a line from `shift` on that fit in `room`, with … for any text that is cut off. */
function cropped(text: string, shift: number, room: number): string {
  if (shift === 0 && widthOf(text) <= room) return text;
  const end = widthOf(text) > shift + room ? shift + room - 1 : Number.POSITIVE_INFINITY;
  let [at, lost, kept] = [0, "", ""];
  for (const character of text) {
    const next = at + widthOf(character);
    if (next > end) break;
    if (shift > 0 && at <= shift) lost += character;
    else kept = kept === "" ? " ".repeat(Math.max(0, at - shift - 1)) + character : kept + character;
    at = next;
  }
  const opening = shift === 0 ? "" : lost.trim() === "" ? " " : "…";
  return opening + kept + (Number.isFinite(end) ? "…" : "");
}

export function frameOf(excerpt: Excerpt, margin: string, screen: Screen, paint: (text: string) => string): string[] {
  const gutter = (label: string): string => screen.colours.blue(`${label.padStart(margin.length)} |`);
  const lines = excerpt.lines.map(({ number, text }) => ({ number, text: printable(text) }));
  const room = screen.width - margin.length - " | ".length;
  const [start, length] = [widthOf(printable(excerpt.before)), Math.max(1, widthOf(excerpt.marked))];

  // Indentation that all the lines share goes first, and text only if the finding would be out of sight.
  const overflow = Math.max(...lines.map(({ text }) => widthOf(text))) - room;
  const indentation = Math.min(start, ...lines.map(({ text }) => text.search(/\S|$/)));
  const needed = Math.min(start + Math.min(length, SIGHT) + 1 - room, start - LEAD);
  const shift = overflow > 0 ? Math.max(0, Math.min(overflow, indentation - 1), Math.min(overflow, needed)) : 0;
  const carets = "^".repeat(Math.min(length, room - (start - shift)));
  return [
    gutter(""),
    ...lines.map(({ number, text }) => `${gutter(String(number))} ${cropped(text, shift, room)}`),
    `${gutter("")} ${" ".repeat(start - shift)}${paint(carets)}`,
    gutter(""),
  ];
}
