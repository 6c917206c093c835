import { SEVERITIES, type Severity } from "../model/catalogue.ts";
import type { Finding } from "../model/results.ts";

export interface RuleCount {
  rule: string;
  severity: Severity;
  count: number;
  /** How many of them --fix mends, and how many more with --unsafe-fixes. */
  safeFixes: number;
  unsafeFixes: number;
}

/** The patch of a rendered or live object is for no file. */
export function isFixable({ fix, written }: Finding): boolean {
  return fix !== undefined && written !== undefined && fix.obstacle === undefined;
}

/** The gravest first, then the most frequent. A rule has a row for each severity that it gave. */
export function countByRule(findings: Finding[]): RuleCount[] {
  const rows = new Map<string, RuleCount>();
  for (const finding of findings) {
    const { rule, severity } = finding;
    const key = `${severity} ${rule}`;
    const row = rows.get(key) ?? { rule, severity, count: 0, safeFixes: 0, unsafeFixes: 0 };
    if (row.count++ === 0) rows.set(key, row);
    if (isFixable(finding)) row[finding.fix?.safe ? "safeFixes" : "unsafeFixes"]++;
  }
  return [...rows.values()].sort(
    (a, b) =>
      SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity) ||
      b.count - a.count ||
      (a.rule < b.rule ? -1 : 1),
  );
}
