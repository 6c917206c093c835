/** Makes users' text safe to show. */

/** Controls, line separators, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** What starts a command in a CI job's log: a colon that opens the line, `##[` and `##vso[`. */
const LOG_COMMAND = /:(?<=^[\s\p{DI}]*:)|#(?=\p{DI}*#\p{DI}*(?:vso)?\[)/gu;

export function escaped(character: string): string {
  return character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Users' text on one line, with nothing in it that a terminal would act on. */
export function withoutControls(text: string): string {
  return text.replace(UNPRINTABLE, escaped);
}

/** Users' text on one line, with nothing in it that a terminal or a CI runner would act on. */
export function printable(text: string): string {
  return withoutControls(text).replace(LOG_COMMAND, escaped);
}

export function printableLines(text: string): string {
  return text.split("\n").map(printable).join("\n");
}
