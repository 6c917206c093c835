import { distance } from "fastest-levenshtein";
import { UserError } from "./errors.ts";

/** Finds the candidate that `typed` most likely stands for, if any is close. */
export function nearest(typed: string, candidates: Iterable<string>): string | undefined {
  const wanted = typed.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(wanted.length / 2)) + 1;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase();
    const edits = distance(wanted, known);
    const score = wanted.length > 3 && known.includes(wanted) ? Math.min(edits, 2.5) : edits;
    if (score < bestDistance) [best, bestDistance] = [candidate, score];
  }
  return best;
}

/** Gives `; did you mean "x"?`, or `otherwise` if no candidate is close. */
export function suggestion(typed: string, candidates: Iterable<string>, otherwise = ""): string {
  const best = nearest(typed, candidates);
  return best === undefined ? otherwise : `; did you mean "${best}"?`;
}

export function requireKnown(typed: string[], known: string[], complaint: string, otherwise = ""): void {
  const unknown = typed.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UserError(`${complaint} "${unknown}"${suggestion(unknown, known, otherwise)}`);
}
