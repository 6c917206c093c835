/** Makes users' text safe to show. */

/** These are controls, line separators, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** A command in a CI job's log starts with a colon that opens the line, with `##[` or with `##vso[`. */
const LOG_COMMAND = /:(?<=^[\s\p{DI}]*:)|#(?=\p{DI}*#\p{DI}*(?:vso)?\[)/gu;

export function escaped(character: string): string {
  return character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Puts users' text on one line, with nothing in it that a terminal would act on. */
export function withoutControls(text: string): string {
  return text.replace(UNPRINTABLE, escaped);
}

/** Puts users' text on one line, with nothing in it that a terminal or a CI runner would act on. */
export function printable(text: string): string {
  return withoutControls(text).replace(LOG_COMMAND, escaped);
}

export function printableLines(text: string): string {
  return text.split("\n").map(printable).join("\n");
}
