/** The report for programs. Fields may be added to it, but none may change. */
import type { Results } from "../check/results.ts";

function* list<T>(items: T[], toJson: (item: T) => string): Generator<string> {
  for (const [index, item] of items.entries()) yield `${index === 0 ? "[" : ","}\n  ${toJson(item)}`;
  yield items.length === 0 ? "[]" : "\n ]";
}

/** In pieces, since a large report is longer than a string may be. */
export function* jsonReport(results: Results): Generator<string> {
  const { findings, errors, skipped, files, objects } = results;
  yield '{"version":1,\n "findings":';
  yield* list(findings, ({ rule, severity, message, help, file, line, column, object, path, renderings }) =>
    JSON.stringify({ rule, severity, message, help, file, line, column, object, path, renderings }),
  );
  yield ',\n "errors":';
  yield* list(errors, JSON.stringify);
  yield ',\n "skipped":';
  yield* list(skipped, JSON.stringify);
  const summary = {
    files,
    objects,
    error: results.count("error"),
    warning: results.count("warning"),
    info: results.count("info"),
  };
  yield `,\n "summary":${JSON.stringify(summary)}}\n`;
}
