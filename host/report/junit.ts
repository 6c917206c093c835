/** Writes JUnit XML, with a suite for each file and a case for each finding. */

import { objectLabel } from "../model/identity.ts";
import type { Finding, InputError, Results } from "../model/results.ts";
import { describeUnrendered, isAccepted } from "../model/unrendered.ts";
import { getOrSet } from "../util/once.ts";
import { escaped, printable } from "../util/printable.ts";
import { counted, formatLocation } from "../util/words.ts";
import { describeAccepted, detailsOfError, listedErrors, UNRENDERED } from "./errors.ts";
import type { ReportContext } from "./formats.ts";
import { RepositoryPaths } from "./repository.ts";
import { collapseStaleNotices, describeHiding, detailsOf } from "./wording.ts";

type TestStatus = "failure" | "error" | "skipped" | "passed";

interface TestCase {
  name: string;
  outcome: TestStatus;
  type?: string;
  message?: string;
  /** The lines are made on demand, since there may be too many to hold at once. */
  lines?(): string[];
}

/** XML 1.0 has no way to write these, nor the controls. */
const NOT_XML = /[\p{Cs}\ufffe\uffff]/gu;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function xml(text: string): string {
  return printable(text)
    .replace(NOT_XML, escaped)
    .replace(/[&<>"]/g, (character) => ENTITIES[character] as string);
}

function attributes(values: Record<string, string | number | undefined>): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? "" : ` ${name}="${xml(String(value))}"`))
    .join("");
}

/** The name has no line number, so that a test's history outlasts an edit above it. */
function nameOf(finding: Finding): string {
  return `${finding.rule}: ${objectLabel(finding.object)} ${finding.stablePath ?? finding.path}`.trimEnd();
}

function caseOf(finding: Finding): TestCase {
  const { severity, rule, message } = finding;
  const lines = (): string[] => [`${formatLocation(finding)}: ${severity}[${rule}]: ${message}`, ...detailsOf(finding)];
  return { name: nameOf(finding), outcome: finding.fails ? "failure" : "passed", type: severity, message, lines };
}

function suitesOf(results: Results, noticesFail: boolean): Map<string, TestCase[]> {
  const suites = new Map<string, TestCase[]>();
  const add = (file: string, item: TestCase): unknown => getOrSet(suites, file, () => []).push(item);
  const addRemark = (remark: InputError, type: string, outcome: TestStatus, details: string[] = []): void => {
    const { file, message } = remark;
    add(file, {
      name: type,
      outcome,
      type,
      message,
      lines: () => [`${formatLocation(remark)}: ${message}`, ...details],
    });
  };
  for (const error of listedErrors(results)) addRemark(error, error.subject, "error", detailsOfError(error));
  for (const each of results.unrendered) {
    const message = isAccepted(each) ? describeAccepted(each) : describeUnrendered(each);
    add(each.file, { name: `${UNRENDERED}: ${objectLabel(each.object)}`, outcome: "skipped", message });
  }
  for (const finding of results.findings) add(finding.file, caseOf(finding));
  const unread = new Set(results.skipped.filter(({ line, rule }) => !line && !rule).map(({ file }) => file));
  for (const file of results.checkedFiles?.() ?? [])
    if (!suites.has(file) && !unread.has(file)) add(file, { name: "no findings", outcome: "passed" });
  for (const finding of results.hidden)
    add(finding.file, { name: nameOf(finding), outcome: "skipped", message: describeHiding(finding.hiding) });
  for (const { file, reason, rule } of results.skipped)
    add(file, { name: rule ?? "not checked", outcome: "skipped", message: reason });
  for (const notice of collapseStaleNotices(results.notices))
    addRemark(notice, notice.kind, noticesFail ? "failure" : "passed");
  // Jenkins fails a job whose report has no test.
  const lines = (): string[] => [`Checked ${counted(results.objects, "object")}.`];
  if (suites.size === 0) add("wardpack", { name: "no findings", outcome: "passed", lines });
  return suites;
}

function countsOf(cases: TestCase[]): Record<string, number> {
  const count = (wanted: TestStatus): number => cases.filter(({ outcome }) => outcome === wanted).length;
  return { tests: cases.length, failures: count("failure"), errors: count("error"), skipped: count("skipped") };
}

function contentOf({ outcome, type, message, lines }: TestCase): string | undefined {
  const text = lines?.().map(xml).join("\n");
  if (outcome === "passed") return text && `<system-out>${text}</system-out>`;
  return `<${outcome}${attributes({ message, type })}>${text ?? xml(message ?? "")}</${outcome}>`;
}

export function* junitReport(results: Results, { paths, noticesFail }: ReportContext): Generator<string> {
  const repository = new RepositoryPaths(paths, results.changes);
  const suites = suitesOf(results, noticesFail);
  const { tests, failures, errors } = countsOf([...suites.values()].flat());
  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  yield `<testsuites${attributes({ name: "wardpack", tests, failures, errors })}>\n`;
  for (const file of [...suites.keys()].sort()) {
    const [classname, cases] = [repository.nameOf(file), suites.get(file) as TestCase[]];
    yield `  <testsuite${attributes({ name: classname, ...countsOf(cases) })}>\n`;
    // GitLab keeps only one case of a name.
    const seen = new Map<string, number>();
    for (const item of cases) {
      const nth = (seen.get(item.name) ?? 0) + 1;
      seen.set(item.name, nth);
      const opening = `    <testcase${attributes({ name: nth > 1 ? `${item.name} (${nth})` : item.name, classname })}`;
      const content = contentOf(item);
      yield content ? `${opening}>\n      ${content}\n    </testcase>\n` : `${opening}/>\n`;
    }
    yield "  </testsuite>\n";
  }
  yield "</testsuites>\n";
}
