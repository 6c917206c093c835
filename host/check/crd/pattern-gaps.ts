/** Tells whether a value with variables could match a pattern, by running the pattern's automaton over what is known. */
import type { Answer } from "./answer.ts";
import { compilePattern } from "./patterns.ts";

interface Instruction {
  op: number;
  out: number;
  arg: number;
  matchRune(rune: number): boolean;
}

/** The instructions and the assertions of Go's regexp/syntax, as re2js numbers them. */
const [ALT, ALT_MATCH, EMPTY_WIDTH, FAIL, MATCH, RUNE, RUNE1] = [1, 2, 4, 5, 6, 8, 9];
const [BEGIN_TEXT, END_TEXT] = [4, 8];

/** Holds if some text between the `literals` would make them match. */
export function answerPatternWithGaps({ pattern, literals }: { pattern: string; literals: string[] }): Answer {
  const program: { inst: Instruction[]; start: number } | undefined = compilePattern(
    `(?s:.*)(?:${pattern})(?s:.*)`,
  )?.re2().prog;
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
