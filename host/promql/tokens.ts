/** Reads a query's strings, comments and brackets, on which the editor's grammar is laxer than Prometheus. */
import type { Fault } from "./fault.ts";

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|#.*/g;
const ESCAPE = /\\(?:([0-3][0-7]{2})|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})|(.))/g;
const LETTERS: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v", "\\": "\\" };
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** Every index stays as it is. */
export function withoutComments(query: string): string {
  return query.replace(STRING_OR_COMMENT, (token) => (token.startsWith("#") ? " ".repeat(token.length) : token));
}

export function withoutStrings(query: string): string {
  return query.replace(STRING_OR_COMMENT, (token) => " ".repeat(token.length));
}

/** Gives undefined for a string with an escape that Go does not have. */
export function unquoted(literal: string): string | undefined {
  const [mark, body] = [literal[0], literal.slice(1, -1)];
  let isValid = true;
  const text = body.replace(ESCAPE, (_escape, octal, byte, short, long, letter) => {
    const code = octal ? Number.parseInt(octal, 8) : Number.parseInt(byte ?? short ?? long, 16);
    const isCharacter = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    const meant = isCharacter ? String.fromCodePoint(code) : letter === mark ? mark : LETTERS[letter];
    isValid &&= meant !== undefined;
    return meant ?? "";
  });
  if (mark === "`") return body;
  return isValid ? text : undefined;
}

/** `code` is a query without its strings. */
export function faultInBrackets(code: string): Fault | undefined {
  const open: Fault[] = [];
  for (const { 0: sign, index: at } of code.matchAll(/["'`()[\]{}]/g)) {
    if ("\"'`".includes(sign)) return { reason: "a string is not closed", at };
    if (CLOSERS[sign]) {
      open.push({ reason: `a "${sign}" lacks its "${CLOSERS[sign]}"`, at });
      continue;
    }
    const last = open.pop();
    if (!last) return { reason: `a "${sign}" closes nothing`, at };
    if (CLOSERS[code.charAt(last.at)] !== sign) return last;
  }
  return open.pop();
}
