import type { Finding } from "../model/results.ts";
import { counted } from "../util/words.ts";

const MOST_NOTES = 5;

/** The commonest obstacles. A report gives each with its finding, but may only count that finding. */
export function notesOnObstacles(findings: Finding[]): string[] {
  const counts = new Map<string, number>();
  for (const { fix } of findings) {
    if (fix?.obstacle) counts.set(fix.obstacle, (counts.get(fix.obstacle) ?? 0) + 1);
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_NOTES)
    .map(([obstacle, count]) => `${counted(count, "finding")} not fixed, since ${obstacle}`);
}
