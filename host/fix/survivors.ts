/** Tells which findings outlived the fixes, although lines have moved and items have gone from lists. */

import type { Finding } from "../model/results.ts";
import { groupedBy } from "../util/lists.ts";

function ownerOf({ rule, file, object }: Finding): string {
  return JSON.stringify([rule, file, object.kind, object.namespace, object.name]);
}

/** From the surest sign to the weakest. A finding that had a fix is not taken for another that its fix laid bare. */
const SIGNS: ((finding: Finding, isEarlier: boolean) => string | undefined)[] = [
  ({ path, message }) => `${path} ${message}`,
  ({ message }) => message,
  ({ fix }, isEarlier) => (isEarlier && fix ? undefined : ""),
];

/** What each of the earlier findings has become. One that is gone has no entry. */
export function survivorsOf(earlier: Finding[], later: Finding[]): Map<Finding, Finding> {
  const survivors = new Map<Finding, Finding>();
  const unmatched = new Set(later.toReversed());
  for (const signOf of SIGNS) {
    const waiting = groupedBy(unmatched, (finding) => ownerOf(finding) + signOf(finding, false));
    for (const finding of earlier) {
      const sign = survivors.has(finding) ? undefined : signOf(finding, true);
      const match = sign === undefined ? undefined : waiting.get(ownerOf(finding) + sign)?.pop();
      if (!match) continue;
      survivors.set(finding, match);
      unmatched.delete(match);
    }
  }
  return survivors;
}
