import { SEVERITIES, type Severity } from "../model/catalogue.ts";
import type { Finding } from "../model/results.ts";
import { groupedBy } from "../util/lists.ts";

export interface RuleCount {
  rule: string;
  severity: Severity;
  count: number;
  /** --fix mends so many of them, and --unsafe-fixes so many more. */
  safeFixes: number;
  unsafeFixes: number;
}

/** The patch of a rendered or live object is for no file. */
export function isFixable({ fix, written }: Finding): boolean {
  return fix !== undefined && written !== undefined && fix.obstacle === undefined;
}

export function countFixes(findings: Finding[]): Pick<RuleCount, "safeFixes" | "unsafeFixes"> {
  const fixable = findings.filter(isFixable);
  const safeFixes = fixable.filter(({ fix }) => fix?.safe).length;
  return { safeFixes, unsafeFixes: fixable.length - safeFixes };
}

/** The gravest rows come first, then the most frequent. A rule has a row for each severity that it gave. */
export function countByRule(findings: Finding[]): RuleCount[] {
  const groups = groupedBy(findings, ({ severity, rule }) => `${severity} ${rule}`);
  const rows = [...groups.values()].map((group) => {
    const { rule, severity } = group[0] as Finding;
    return { rule, severity, count: group.length, ...countFixes(group) };
  });
  return rows.sort(
    (a, b) =>
      SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity) ||
      b.count - a.count ||
      (a.rule < b.rule ? -1 : 1),
  );
}
