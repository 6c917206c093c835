/** Writes SARIF 2.1.0. Ignored findings are left out, since GitHub shows a suppressed result as an open alert. */

import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { ArtifactLocation, Fix, Invocation, Message, Notification, Region, Result } from "sarif";
import { version } from "../../package.json";
import { suggestedEdits } from "../editor/suggestion.ts";
import { objectLabel } from "../model/identity.ts";
import type { Span } from "../model/records.ts";
import type { Finding, InputError, Results } from "../model/results.ts";
import type { SourceText } from "../model/source-text.ts";
import { isAccepted } from "../model/unrendered.ts";
import { getOrSet } from "../util/once.ts";
import { withoutControls } from "../util/printable.ts";
import { describeAccepted, detailsOfError, listedErrors } from "./errors.ts";
import type { ReportContext } from "./formats.ts";
import { jsonList, jsonText } from "./json-text.ts";
import { isOld, newAndOldFindings } from "./old-findings.ts";
import { printNote } from "./output.ts";
import { RepositoryPaths } from "./repository.ts";
import { describeRules, LEVELS } from "./sarif-rules.ts";
import { isFixable } from "./statistics.ts";
import { collapseStaleNotices, describeDenials, detailsOf } from "./wording.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const MOST_RESULTS_ON_GITHUB = 25_000;

/** Even in plain text, braces mark a placeholder and `[…](…)` a link. */
function messageOf(...lines: string[]): Message {
  const text = lines.map(withoutControls).join("\n").replace(/[{}]/g, "$&$&");
  return { text: text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text };
}

function artifactOf(file: string, repository: RepositoryPaths): ArtifactLocation {
  const path = repository.find(file);
  if (path === undefined && existsSync(file)) return { uri: pathToFileURL(file).href };
  const steps = (path ?? file).replace(/\p{Cs}/gu, "\ufffd").split("/");
  return { uri: steps.map(encodeURIComponent).join("/"), uriBaseId: path && "%SRCROOT%" };
}

function regionOf(text: SourceText, span: Span): Region {
  const [start, end] = [text.position(span.start), text.position(span.end)];
  return { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column };
}

function fixesOf(finding: Finding, artifactLocation: ArtifactLocation): Fix[] | undefined {
  const { written, fix, help, message } = finding;
  const edits = isFixable(finding) ? suggestedEdits(finding) : undefined;
  if (!written || !edits?.length) return undefined;
  const replacements = edits.map(({ span, text }) => ({
    deletedRegion: regionOf(written.text, span),
    insertedContent: text === "" ? undefined : { text },
  }));
  const description = messageOf(
    `${help || message}${fix?.safe ? "" : " (unsafe: it may change how the workload runs)"}`,
  );
  return [{ description, artifactChanges: [{ artifactLocation, replacements }], properties: { safe: fix?.safe } }];
}

function resultOf(finding: Finding, artifactAt: (file: string) => ArtifactLocation): Result {
  // GitHub needs a line, so the first stands for the whole file.
  const { severity, message, file, line = 1, column, written, path } = finding;
  const artifactLocation = artifactAt(file);
  const region = written ? regionOf(written.text, written.span) : { startLine: line, startColumn: column };
  const logicalLocations = [
    { fullyQualifiedName: withoutControls(`${objectLabel(finding.object)} ${path}`.trimEnd()) },
  ];
  return {
    level: LEVELS[severity],
    message: messageOf(message, ...detailsOf(finding)),
    locations: [{ physicalLocation: { artifactLocation, region }, logicalLocations }],
    fixes: fixesOf(finding, artifactLocation),
  };
}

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
  const artifacts = new Map<string, ArtifactLocation>();
  const artifactAt = (file: string): ArtifactLocation => getOrSet(artifacts, file, () => artifactOf(file, repository));
  const names = [...new Set(findings.map(({ rule }) => rule))].sort();
  if (findings.length > MOST_RESULTS_ON_GITHUB) {
    printNote(`the SARIF report has ${findings.length} results, and GitHub takes at most ${MOST_RESULTS_ON_GITHUB}`);
  }

  yield `{"$schema":"${SCHEMA}",\n "version":"2.1.0",\n "runs":[{"columnKind":"unicodeCodePoints",\n`;
  yield ` "tool":{"driver":{"name":"wardpack","version":"${version}","semanticVersion":"${version}","rules":`;
  yield* jsonList(describeRules(names, results.modules));
  yield `}},\n "invocations":[${jsonText(invocationOf(results, repository))}],\n "results":`;
  yield* jsonList(findings, (finding, index) =>
    jsonText({
      ruleId: finding.rule,
      ruleIndex: names.indexOf(finding.rule),
      ...resultOf(finding, artifactAt),
      baselineState: results.changes && (isOld(finding) ? "unchanged" : "new"),
      // GitHub's upload action adds its own `primaryLocationLineHash`, and warns of any other value under that name.
      partialFingerprints: { "wardpack/v1": fingerprints[index] },
    }),
  );
  yield "}]}\n";
}
