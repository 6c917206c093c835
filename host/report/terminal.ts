/** Formats text on its way to a terminal or a log. */

import { createRequire } from "node:module";
import { printable } from "../util/printable.ts";
import type { StandardStream } from "./streams.ts";

export type Colours = Record<"bold" | "red" | "green" | "yellow" | "blue" | "cyan", (text: string) => string>;

const NO_COLOURS: Colours = { bold: String, red: String, green: String, yellow: String, blue: String, cyan: String };

export function coloursFor(stream: StandardStream): Colours {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isForced = Boolean(FORCE_COLOR) && FORCE_COLOR !== "0";
  if (NO_COLOR || !(isForced || (stream.isTTY && TERM !== "dumb"))) return NO_COLOURS;
  // As it loads it opens Node's stream for standard output, which is slow.
  return (createRequire(import.meta.url)("picocolors") as typeof import("picocolors")).createColors(true);
}

/** Off a terminal no line is broken or cut, so that a log can be searched. */
export interface Screen {
  colours: Colours;
  width: number;
}

export const PLAIN: Screen = { colours: NO_COLOURS, width: Number.POSITIVE_INFINITY };
const NARROWEST = 40;

export function screenOf(stream: StandardStream): Screen {
  const width = stream.isTTY && stream.columns > 0 ? Math.max(stream.columns, NARROWEST) : PLAIN.width;
  return { colours: coloursFor(stream), width };
}

const WIDE =
  /[\p{Script=Han}\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Katakana}\p{Emoji_Presentation}\uff01-\uff60]/gu;

/** The width is in a terminal's cells. */
export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : [...text.replace(/\p{M}/gu, "").replace(WIDE, "xx")].length;
}

export function wrapped(text: string, width: number, firstWidth: number = width): string[] {
  const lines: string[] = [];
  let room = firstWidth;
  for (const word of text.split(" ")) {
    const cells = widthOf(word);
    if (lines.length > 0 && cells < room) {
      lines[lines.length - 1] += ` ${word}`;
      room -= cells + 1;
    } else {
      room = (lines.push(word) === 1 ? firstWidth : width) - cells;
    }
  }
  return lines;
}

/** Wraps users' text that follows a label `lead` cells wide, and goes on at `indent`. */
export function wrapAfterLabel(text: string, { width }: Screen, lead: number, indent: number): string[] {
  const safe = printable(text);
  if (width === PLAIN.width) return [safe];
  // A break puts another word at the start of a line.
  return wrapped(safe, width - indent, width - lead).map((line, at) =>
    at === 0 ? line : " ".repeat(indent) + printable(line),
  );
}
