/**
 * Keeps users' text as text in Markdown. A code host looks for mentions, references and emoji in the rendered page, where
 * no backslash is left to stop it, and spares only code. So all that is not a plain word becomes a code span.
 */

import { escaped, printable } from "../util/printable.ts";

/** Longer text is cut, so that no single item can fill a report. */
const LONGEST_TEXT = 1000;

/** GitHub's parser knows no code span with more than 80 backticks around it. */
const LONG_BACKTICK_RUN = /`{16,}/g;

const WORD = /"[^"]*"[^ ]*|[^ ]+/g;
const PLAIN_WORD = /^(?:[a-z]+(?:'[a-z]+)?|\d{1,6})$/i;
/** These may become a link to a site or to a commit. */
const LINKED_WORD = /^(?:www|[a-f]{7,})$/i;
const PUNCTUATED = /^(\(?)(.+?)(\)?[,;.:]?)$/s;

function shown(text: string): string {
  const line = printable(text.slice(0, LONGEST_TEXT + 1)).replace(LONG_BACKTICK_RUN, (run) =>
    escaped("`").repeat(run.length),
  );
  const cut = line.length > LONGEST_TEXT ? `${line.slice(0, LONGEST_TEXT)}…` : line;
  return cut.replace(/\p{Cs}/gu, "\ufffd");
}

function span(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  const padding = /^[` ]|[` ]$/.test(text) && /[^ ]/.test(text) ? " " : "";
  return `${fence}${padding}${text}${padding}${fence}`;
}

/** This is for a name or a path. */
export function code(text: string): string {
  return span(shown(text) || " ");
}

function markWord(word: string): string {
  const [, opening, core, closing] = PUNCTUATED.exec(word) as unknown as [string, string, string, string];
  if (PLAIN_WORD.test(core) && !LINKED_WORD.test(core)) return word;
  // A parenthesis of the word's own stays with it, as in `has()`.
  return core.includes("(") && closing.startsWith(")")
    ? `${opening}${span(`${core})`)}${closing.slice(1)}`
    : `${opening}${span(core)}${closing}`;
}

/** This is for a sentence, which must not open a line if a user has written its start: `1.` would begin a list. */
export function prose(text: string): string {
  return (shown(text).match(WORD) ?? []).map(markWord).join(" ");
}
