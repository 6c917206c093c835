import { lowerCase, quote } from "./strings";

/** Longer input is no slip of the finger, and comparing it would only cost time. */
const LONGEST_COMPARED = 100;

export function editDistance(a: string, b: string): i32 {
  const row = new StaticArray<i32>(b.length + 1);
  for (let j = 0; j <= b.length; j++) row[j] = j;
  for (let i = 1; i <= a.length; i++) {
    let diagonal = row[0];
    row[0] = i;
    for (let j = 1; j <= b.length; j++) {
      const replaced = diagonal + (a.charCodeAt(i - 1) == b.charCodeAt(j - 1) ? 0 : 1);
      diagonal = row[j];
      row[j] = min(replaced, min(row[j], row[j - 1]) + 1);
    }
  }
  return row[b.length];
}

/** This gives the candidate that `typed` most likely stands for, or "" if none is close. */
export function nearest(typed: string, candidates: string[]): string {
  const wanted = lowerCase(typed.substring(0, LONGEST_COMPARED));
  let best = "";
  let bestDistance = max(2, wanted.length / 2) + 1;
  for (let i = 0; i < candidates.length; i++) {
    const candidate = lowerCase(candidates[i]);
    const distance = wanted.length > 3 && candidate.startsWith(wanted) ? 2 : editDistance(wanted, candidate);
    if (distance < bestDistance) {
      best = candidates[i];
      bestDistance = distance;
    }
  }
  return best;
}

/** This gives `; did you mean "x"?`, or `otherwise` if no candidate is close. */
export function suggestion(typed: string, candidates: string[], otherwise: string): string {
  const best = nearest(typed, candidates);
  return best == "" ? otherwise : `; did you mean ${quote(best)}?`;
}
