/** Rules judge an ApplicationSet's template as it is written, and meet the same mistake in the Applications made from it. */

import type { Finding, Results } from "../model/results.ts";

function placeOf({ rule, file, line, column }: Finding): string {
  return JSON.stringify([rule, file, line, column]);
}

export function dropTemplateEchoes(results: Results): void {
  const onSets = [...results.findings, ...results.hidden].filter(({ object }) => object.kind === "ApplicationSet");
  const places = new Set(onSets.map(placeOf));
  const isNew = (finding: Finding): boolean => finding.object.kind !== "Application" || !places.has(placeOf(finding));
  results.findings = results.findings.filter(isNew);
  results.hidden = results.hidden.filter(isNew);
}
