/** Writes workflow commands, which GitHub Actions shows as annotations. */

import type { InputError, Results } from "../model/results.ts";
import type { Position } from "../model/source-text.ts";
import { printable } from "../util/printable.ts";
import { formatLocation } from "../util/words.ts";
import { detailsOfError, listedErrors } from "./errors.ts";
import type { ReportContext } from "./formats.ts";
import { RepositoryPaths } from "./repository.ts";
import { collapseStaleNotices, describeDenials, detailsOf } from "./wording.ts";

const COMMANDS = { error: "error", warning: "warning", info: "notice" };

interface Annotation extends InputError {
  end?: Position;
  details?: string[];
}

function asData(lines: string[]): string {
  return lines.map((line) => printable(line).replaceAll("%", "%25")).join("%0A");
}

function command(name: string, properties: Record<string, string | number | undefined>, lines: string[]): string {
  const written = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : [`${key}=${asData([String(value)]).replace(/[:,]/g, encodeURIComponent)}`],
  );
  return `::${name} ${written.join(",")}::${asData(lines)}\n`;
}

export function* githubReport(results: Results, { paths, noticesFail }: ReportContext): Generator<string> {
  const repository = new RepositoryPaths(paths, results.changes);
  const annotate = (name: string, subject: string, annotation: Annotation): string => {
    const { line, column, end, message, details = [] } = annotation;
    const file = repository.find(annotation.file);
    // GitHub takes columns only within one line.
    const columns = (end?.line ?? line) === line && { col: column, endColumn: end?.column };
    const place = file !== undefined && { file, line, endLine: end?.line, ...columns };
    // The log shows the message alone, so it repeats the place.
    const opening = `${formatLocation({ file: file ?? annotation.file, line, column })}: ${message}`;
    return command(name, { ...place, title: `wardpack (${subject})` }, [opening, ...details]);
  };

  // These come first, since only the first ten of each level become annotations.
  for (const error of listedErrors(results))
    yield annotate("error", error.subject, { ...error, details: detailsOfError(error) });
  const denials = describeDenials(results);
  if (denials) yield command("warning", { title: "wardpack" }, [denials]);
  for (const notice of collapseStaleNotices(results.notices))
    yield annotate(noticesFail ? "error" : "notice", notice.kind, notice);

  for (const finding of results.findings) {
    const end = finding.written?.text.position(finding.written.span.end);
    yield annotate(COMMANDS[finding.severity], finding.rule, { ...finding, end, details: detailsOf(finding) });
  }
}
