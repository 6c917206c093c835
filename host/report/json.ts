/** The report for programs. Fields may be added to it, but none may change. */
import type { Finding, HiddenFinding, Results } from "../check/results.ts";
import type { ReportContext } from "./formats.ts";
import { jsonList, jsonText } from "./json-text.ts";
import { countByRule } from "./statistics.ts";

export const JSON_OPENING = /^\{\s*"version":\s*\d+,\s*"findings":/;

/** Every finding has a line, as programs expect. Where only the file is known it is the first, and says so. */
function findingValue(finding: Finding): object {
  const { rule, severity, message, help, file, line = 1, column = 1, object, path, renderings, written } = finding;
  const end = written?.text.position(written.span.end);
  return {
    rule,
    severity,
    message,
    help,
    file,
    line,
    column,
    endLine: end?.line,
    endColumn: end?.column,
    lineUnknown: finding.line === undefined || undefined,
    object,
    path,
    renderings,
    // Never the patch, which may copy a secret from one field to another.
    fix: written && finding.fix && { safe: finding.fix.safe, obstacle: finding.fix.obstacle },
  };
}

function hiddenValue(finding: HiddenFinding): object {
  const { by, reason, isDenied } = finding.hiding;
  return { ...findingValue(finding), hiddenBy: by, reason, deniedAtAdmission: isDenied };
}

export function* jsonReport(results: Results, { wantsStatistics }: ReportContext): Generator<string> {
  const { findings, fixed, files, objects } = results;
  const lists = {
    findings: jsonList(findings, findingValue),
    errors: jsonList(results.errors),
    skipped: jsonList(results.skipped),
    kindsWithoutSchema: jsonList(results.kindsWithoutSchema),
    hidden: jsonList(results.hidden, hiddenValue),
    notices: jsonList(results.notices),
    fixed: fixed && jsonList(fixed, findingValue),
    statistics: wantsStatistics && jsonList(countByRule(findings)),
  };
  yield '{"version":1';
  for (const [name, list] of Object.entries(lists)) {
    if (!list) continue;
    yield `,\n "${name}":`;
    yield* list;
  }
  const summary = {
    files,
    objects,
    error: results.count("error"),
    warning: results.count("warning"),
    info: results.count("info"),
  };
  yield `,\n "summary":${jsonText(summary)}}\n`;
}
