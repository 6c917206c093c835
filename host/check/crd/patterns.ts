/** Regular expressions in Go's syntax, which match in linear time. */
import type { RE2JS } from "re2js";
import type { Answer } from "./answer.ts";
import { loadRe2 } from "./libraries.ts";

const compiled = new Map<string, RE2JS | undefined>();

/** Undefined if it is not valid RE2. */
export function compilePattern(pattern: string): RE2JS | undefined {
  if (compiled.has(pattern)) return compiled.get(pattern);
  const library = loadRe2();
  try {
    compiled.set(pattern, library.RE2JS.compile(pattern));
  } catch {
    compiled.set(pattern, undefined);
  }
  return compiled.get(pattern);
}

export function answerPattern({ pattern, text }: { pattern: string; text: string }): Answer {
  const expression = compilePattern(pattern);
  if (!expression) return { reason: "it is not valid RE2" };
  return expression.test(text) ? { holds: true } : { holds: false };
}
