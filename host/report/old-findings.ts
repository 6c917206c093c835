/** An old finding is one that a run with a base hides, since the change neither brings nor widens it. */

import { compareFindings, type Finding, type Hiding, type Results } from "../model/results.ts";

export function isOld({ hiding }: Finding & { hiding?: Hiding }): boolean {
  return hiding?.by === "base";
}

/** A code host compares a report with that of the target branch, and takes a finding that is missing for fixed. */
export function newAndOldFindings({ findings, hidden }: Results): Finding[] {
  const old = hidden.filter(isOld);
  return old.length > 0 ? [...findings, ...old].sort(compareFindings) : findings;
}
