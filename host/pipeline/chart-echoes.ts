/**
 * A rule that knows a chart reports a misplaced key in a release's values, and the schema then meets that key again in
 * the chart's output. The first says more, so it alone is kept unless it is less severe.
 */

import { SCHEMA_RULE, SEVERITIES } from "../model/catalogue.ts";
import { labelOf, occurrenceOf } from "../model/identity.ts";
import type { Finding, Results } from "../model/results.ts";
import { keysOf } from "../util/json-pointer.ts";
import { groupedBy } from "../util/lists.ts";

function isFromChart({ input }: Finding): boolean {
  return input?.delivery?.isFromChart === true;
}

function isAboutValues({ path }: Finding): boolean {
  return /\/values(Object)?(\/|$)/.test(path);
}

/** Values that are written as one text have no path to the key, so only the messages can tell. */
function couldEcho(echo: Finding, cause: Finding): boolean {
  const key = String(keysOf(echo.path).at(-1));
  const isNamed = [echo, cause].every(({ message }) => message.split(/[^\w-]+/).includes(key));
  return isNamed && SEVERITIES.indexOf(cause.severity) >= SEVERITIES.indexOf(echo.severity);
}

export function dropChartEchoes(results: Results): void {
  const suspects = results.findings.filter((finding) => finding.rule === SCHEMA_RULE && isFromChart(finding));
  if (suspects.length === 0) return;
  const byRelease = groupedBy(suspects, ({ renderings }) => renderings?.[0]?.deployer ?? "");
  const echoes = new Set<string>();
  for (const cause of [...results.findings, ...results.hidden].filter(isAboutValues)) {
    const candidates = (byRelease.get(labelOf(cause.object)) ?? []).filter(
      (echo) => !echoes.has(occurrenceOf(echo)) && couldEcho(echo, cause),
    );
    // Each cause has one echo, which cannot always be traced to the same line.
    const isAtCause = ({ file, line }: Finding): boolean => file === cause.file && line === cause.line;
    const echo = candidates.find(isAtCause) ?? candidates[0];
    if (echo) echoes.add(occurrenceOf(echo));
  }
  results.findings = results.findings.filter((finding) => !isFromChart(finding) || !echoes.has(occurrenceOf(finding)));
}
