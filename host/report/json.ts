/** The report for programs. Fields may be added to it, but none may change. */
import type { Finding, Results } from "../check/results.ts";

function* list<T>(items: T[], toJson: (item: T) => string): Generator<string> {
  for (const [index, item] of items.entries()) yield `${index === 0 ? "[" : ","}\n  ${toJson(item)}`;
  yield items.length === 0 ? "[]" : "\n ]";
}

/** Every finding has a line, as programs expect. Where only the file is known it is the first, and says so. */
function findingJson(finding: Finding): string {
  const { rule, severity, message, help, file, line = 1, column = 1, object, path, renderings } = finding;
  const lineUnknown = finding.line === undefined || undefined;
  return JSON.stringify({ rule, severity, message, help, file, line, column, lineUnknown, object, path, renderings });
}

/** In pieces, since a large report is longer than a string may be. */
export function* jsonReport(results: Results): Generator<string> {
  const { findings, errors, skipped, files, objects } = results;
  yield '{"version":1,\n "findings":';
  yield* list(findings, findingJson);
  yield ',\n "errors":';
  yield* list(errors, JSON.stringify);
  yield ',\n "skipped":';
  yield* list(skipped, JSON.stringify);
  yield ',\n "kindsWithoutSchema":';
  yield* list(results.kindsWithoutSchema, JSON.stringify);
  const summary = {
    files,
    objects,
    error: results.count("error"),
    warning: results.count("warning"),
    info: results.count("info"),
  };
  yield `,\n "summary":${JSON.stringify(summary)}}\n`;
}
