/** Writes SARIF 2.1.0. Ignored findings are left out, since GitHub shows a suppressed result as an open alert. */

import type { Invocation, Notification } from "sarif";
import { version } from "../../package.json";
import type { InputError, Results } from "../model/results.ts";
import { isAccepted } from "../model/unrendered.ts";
import { describeAccepted, detailsOfError, listedErrors } from "./errors.ts";
import type { ReportContext } from "./formats.ts";
import { jsonList, jsonText } from "./json-text.ts";
import { isOld, newAndOldFindings } from "./old-findings.ts";
import { printNote } from "./output.ts";
import { RepositoryPaths } from "./repository.ts";
import { artifactOf, messageOf, ResultFields } from "./sarif-results.ts";
import { describeRules } from "./sarif-rules.ts";
import { collapseStaleNotices, describeDenials } from "./wording.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const MOST_RESULTS_ON_GITHUB = 25_000;

function invocationOf(results: Results, repository: RepositoryPaths): Invocation {
  const notify = (
    level: Notification.level,
    { file, line, column, message }: InputError,
    details: string[] = [],
  ): Notification => {
    const region = line === undefined ? undefined : { startLine: line, startColumn: column };
    const physicalLocation = { artifactLocation: artifactOf(file, repository), region };
    return { level, message: messageOf(message, ...details), locations: [{ physicalLocation }] };
  };
  const denials = describeDenials(results);
  return {
    executionSuccessful: results.errors.length === 0,
    toolExecutionNotifications: [
      ...listedErrors(results).map((error) => notify("error", error, detailsOfError(error))),
      ...results.unrendered
        .filter(isAccepted)
        .map((each) => notify("note", { ...each, message: describeAccepted(each) })),
      ...(denials ? [{ level: "warning", message: messageOf(denials) } as const] : []),
    ],
    toolConfigurationNotifications: collapseStaleNotices(results.notices).map((notice) => notify("note", notice)),
  };
}

export function* sarifReport(results: Results, { paths }: ReportContext): Generator<string> {
  const findings = newAndOldFindings(results);
  const repository = new RepositoryPaths(paths, results.changes);
  const fingerprints = repository.fingerprintsOf(findings);
  const fields = new ResultFields(repository);
  const names = [...new Set(findings.map(({ rule }) => rule))].sort();
  if (findings.length > MOST_RESULTS_ON_GITHUB) {
    printNote(`the SARIF report has ${findings.length} results, and GitHub takes at most ${MOST_RESULTS_ON_GITHUB}`);
  }

  yield `{"$schema":"${SCHEMA}",\n "version":"2.1.0",\n "runs":[{"columnKind":"unicodeCodePoints",\n`;
  yield ` "tool":{"driver":{"name":"wardpack","version":"${version}","semanticVersion":"${version}","rules":`;
  yield* jsonList(describeRules(names, results.modules));
  yield `}},\n "invocations":[${jsonText(invocationOf(results, repository))}],\n "results":`;
  yield* jsonList(findings, (finding, index) => {
    const state = results.changes ? `,"baselineState":"${isOld(finding) ? "unchanged" : "new"}"` : "";
    // GitHub's upload action adds its own `primaryLocationLineHash`, and warns of any other value under that name.
    const fingerprint = `"partialFingerprints":{"wardpack/v1":"${fingerprints[index]}"}`;
    return `{${fields.of(finding, names.indexOf(finding.rule))}${state},${fingerprint}}`;
  });
  yield "}]}\n";
}
