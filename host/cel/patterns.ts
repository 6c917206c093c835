/** Matches regular expressions in Go's syntax, in linear time. */

import { RE2JS } from "re2js";
import { orElse } from "../util/errors.ts";
import { getOrSet } from "../util/once.ts";
import type { Answer } from "./answer.ts";

const compiled = new Map<string, RE2JS | undefined>();

export function compilePattern(pattern: string): RE2JS | undefined {
  return getOrSet(compiled, pattern, () => orElse(() => RE2JS.compile(pattern), undefined));
}

export function answerPattern({ pattern, text }: { pattern: string; text: string }): Answer {
  const expression = compilePattern(pattern);
  if (!expression) return { reason: "it is not valid RE2", isInvalid: true };
  return expression.test(text) ? { holds: true } : { holds: false };
}

interface Instruction {
  op: number;
  out: number;
  arg: number;
  matchRune(rune: number): boolean;
}

/** re2js gives these numbers to the instructions and the assertions of Go's regexp/syntax. */
const [ALT, ALT_MATCH, EMPTY_WIDTH, FAIL, MATCH, RUNE, RUNE1] = [1, 2, 4, 5, 6, 8, 9];
const [BEGIN_TEXT, END_TEXT] = [4, 8];

/** Says whether some text between the `literals` would make them match, by running the automaton over what is known. */
export function answerPatternWithGaps({ pattern, literals }: { pattern: string; literals: string[] }): Answer {
  const anywhere = compilePattern(`(?s:.*)(?:${pattern})(?s:.*)`);
  const program: { inst: Instruction[]; start: number } | undefined = anywhere?.re2().prog;
  if (!program) return { holds: true };
  const at = (state: number): Instruction => program.inst[state] as Instruction;
  // A gap, which is null here, stands for any number of characters.
  const units = literals.flatMap((literal) => [null, ...[...literal].map((sign) => sign.codePointAt(0) ?? 0)]).slice(1);
  const first = units.findIndex((unit) => unit !== null);
  const last = units.findLastIndex((unit) => unit !== null);
  let states = new Set([program.start]);
  for (const [index, unit] of [...units, null].entries()) {
    const barred = (first >= 0 && index > first ? BEGIN_TEXT : 0) | (index <= last ? END_TEXT : 0);
    const isGap = unit === null && index < units.length;
    for (const state of states) {
      const { op, out, arg } = at(state);
      if (op === ALT || op === ALT_MATCH) states.add(arg);
      if (op >= RUNE ? isGap : op !== FAIL && op !== MATCH && !(op === EMPTY_WIDTH && arg & barred)) states.add(out);
    }
    if (unit === null) continue;
    const taking = [...states].map(at).filter((next) => next.op > RUNE1 || (next.op >= RUNE && next.matchRune(unit)));
    states = new Set(taking.map(({ out }) => out));
  }
  return [...states].some((state) => at(state).op === MATCH) ? { holds: true } : { holds: false };
}
