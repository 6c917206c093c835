/** Tells which findings outlived the fixes, although lines have moved and items have gone from lists. */

import { ruleKeyOf } from "../model/identity.ts";
import type { Finding } from "../model/results.ts";
import { groupedBy } from "../util/lists.ts";

/** The signs go from the surest to the weakest. A finding that had a fix is not taken for another that its fix laid bare. */
const SIGNS: ((finding: Finding, isEarlier: boolean) => string | undefined)[] = [
  ({ path, message }) => `${path} ${message}`,
  ({ message }) => message,
  ({ fix }, isEarlier) => (isEarlier && fix ? undefined : ""),
];

/** Gives what each of the earlier findings has become. One that is gone has no entry. */
export function survivorsOf(earlier: Finding[], later: Finding[]): Map<Finding, Finding> {
  const survivors = new Map<Finding, Finding>();
  const unmatched = new Set(later.toReversed());
  // Most fixes leave no finding of their rule in the file.
  const left = new Set(later.map(({ rule, file }) => `${rule} ${file}`));
  const candidates = earlier.filter(({ rule, file }) => left.has(`${rule} ${file}`));
  for (const signOf of SIGNS) {
    const waiting = groupedBy(unmatched, (finding) => ruleKeyOf(finding) + signOf(finding, false));
    for (const finding of candidates) {
      const sign = survivors.has(finding) ? undefined : signOf(finding, true);
      const match = sign === undefined ? undefined : waiting.get(ruleKeyOf(finding) + sign)?.pop();
      if (!match) continue;
      survivors.set(finding, match);
      unmatched.delete(match);
    }
  }
  return survivors;
}
