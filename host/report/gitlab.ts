/** Writes GitLab's Code Quality report, which has nothing but issues. */

import type { Finding, InputError, Results } from "../model/results.ts";
import { withoutControls } from "../util/printable.ts";
import { listedErrors } from "./errors.ts";
import type { ReportContext } from "./formats.ts";
import { jsonList, jsonText } from "./json-text.ts";
import { newAndOldFindings } from "./old-findings.ts";
import { RepositoryPaths } from "./repository.ts";
import { collapseStaleNotices, describeSubject } from "./wording.ts";

const SEVERITIES = { error: "major", warning: "minor", info: "info" };

/** Its message stands in for the field in its fingerprint. */
function asFinding(rule: string, remark: InputError): Finding {
  return { ...remark, rule, severity: "info", help: "", object: { apiVersion: "", kind: "" }, path: remark.message };
}

function descriptionOf(finding: Finding): string {
  const { message, help, object } = finding;
  return withoutControls(`${message}${object.kind ? ` (${describeSubject(finding)})` : ""}${help ? `; ${help}` : ""}`);
}

export function* gitlabReport(results: Results, { paths }: ReportContext): Generator<string> {
  const repository = new RepositoryPaths(paths, results.changes);
  const errors = listedErrors(results);
  const issues = [
    ...errors.map((error) => ({ ...asFinding(error.subject, error), help: error.help ?? "", path: error.identity })),
    ...newAndOldFindings(results),
    ...collapseStaleNotices(results.notices).map((notice) => asFinding(notice.kind, notice)),
  ];
  const fingerprints = repository.fingerprintsOf(issues);
  yield* jsonList(issues, (issue, index) =>
    jsonText({
      check_name: issue.rule,
      description: descriptionOf(issue),
      severity: index < errors.length ? "blocker" : SEVERITIES[issue.severity],
      fingerprint: fingerprints[index],
      location: { path: repository.nameOf(issue.file), lines: { begin: issue.line ?? 1 } },
    }),
  );
  yield "\n";
}
