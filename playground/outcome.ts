/** What the page asks of the worker, and a report as the page shows it. */
import type { Report, Severity } from "../host/library/api.ts";
import type { Texts, Trial } from "./examples.ts";

/** More would only slow the page down. */
const MOST_SHOWN = 500;

export interface Question extends Texts {
  trial?: Trial;
}

export interface Entry {
  editor: keyof Texts;
  severity: Severity;
  /** The severity, or what kind of remark it is. */
  label: string;
  message: string;
  help?: string;
  rule?: string;
  object?: string;
  line?: number;
  column?: number;
  endLine?: number;
  endColumn?: number;
}

export interface Outcome {
  /** This is undefined where there is nothing to judge, or where the one rule that ran has not failed. */
  passed?: boolean;
  verdict: string;
  entries: Entry[];
}

function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

function verdictOf({ passed, summary, errors, hidden }: Report, trial?: Trial): string {
  if (errors.length > 0 && summary.objects === 0) return "Not checked: no object could be read";
  const counts = [
    summary.error > 0 && counted(summary.error, "error"),
    summary.warning > 0 && counted(summary.warning, "warning"),
    summary.info > 0 && counted(summary.info, "info", "info"),
  ].filter(Boolean);
  const word = !passed ? "Failed" : trial ? "Only one rule ran" : "Passed";
  return [
    `${word}: ${counts.join(", ") || "no findings"} in ${counted(summary.objects, "object")}`,
    errors.length > 0 && `${counted(errors.length, "place")} could not be read`,
    hidden.length > 0 && `${hidden.length} ignored`,
  ]
    .filter(Boolean)
    .join("; ");
}

function entriesOf({ errors, findings, hidden, skipped, notices, kindsWithoutSchema }: Report): Entry[] {
  const editor = "manifests" as const;
  const of = (severity: Severity): Entry[] =>
    findings
      .filter((finding) => finding.severity === severity)
      .map(({ object, ...finding }) => {
        return { ...finding, editor, label: severity, object: `${object.kind} ${object.name ?? ""}`.trim() };
      });
  const remark = (label: string, message: string, place: Pick<Entry, "line" | "column"> = {}): Entry => {
    return { editor, severity: "info", label, message, line: place.line, column: place.column };
  };
  return [
    ...errors.map((error): Entry => ({ ...error, editor, severity: "error", label: "unreadable" })),
    ...of("error"),
    ...of("warning"),
    ...of("info"),
    ...hidden
      .filter(({ deniedAtAdmission }) => deniedAtAdmission)
      .map((finding) => remark("ignored", `admission would still deny this: ${finding.message}`, finding)),
    ...notices.map((notice) => remark("notice", notice.message, notice)),
    ...skipped.map((entry) => remark("skipped", entry.reason, entry)),
    ...kindsWithoutSchema.map(({ kind, apiVersion }) =>
      remark("skipped", `${kind} of ${apiVersion} has no schema here; paste its CRD to have its fields checked`),
    ),
  ];
}

export function outcomeOf(report: Report, trial?: Trial): Outcome {
  const entries = entriesOf(report);
  const cut = entries.length > MOST_SHOWN ? `; the first ${MOST_SHOWN} are shown` : "";
  const passed = trial && report.passed ? undefined : report.passed;
  return { passed, verdict: verdictOf(report, trial) + cut, entries: entries.slice(0, MOST_SHOWN) };
}

/** From the message of a `SettingsError`. */
export function refusedSettings(message: string): Outcome {
  const entries = message.split("\n").map((problem): Entry => {
    const [, line, column, rest = problem] = /^settings:(\d+):(\d+): (.*)/s.exec(problem) ?? [];
    const place = line ? { line: Number(line), column: Number(column) } : {};
    return { editor: "settings", severity: "error", label: "wardpack.yaml", message: rest, ...place };
  });
  return { passed: false, verdict: "Not checked: the settings are wrong", entries };
}
