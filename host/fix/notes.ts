import type { Finding } from "../model/results.ts";
import { byFrequency } from "../util/lists.ts";
import { counted } from "../util/words.ts";

const MOST_NOTES = 5;

/** A report gives each obstacle with its finding, but may only count that finding, so the commonest get a note. */
export function notesOnObstacles(findings: Finding[]): string[] {
  return byFrequency(findings.flatMap(({ fix }) => fix?.obstacle || []))
    .slice(0, MOST_NOTES)
    .map(([obstacle, count]) => `${counted(count, "finding")} not fixed, since ${obstacle}`);
}
