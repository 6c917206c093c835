/** Writes the report for people. */

import type { Severity } from "../model/catalogue.ts";
import type { Finding, Results } from "../model/results.ts";
import { isAccepted } from "../model/unrendered.ts";
import { printable } from "../util/printable.ts";
import { counted, formatLocation } from "../util/words.ts";
import { controlsByFramework, describeControl } from "./controls.ts";
import { describeAccepted, listedErrors } from "./errors.ts";
import { frameOf } from "./frame.ts";
import { countByRule, type RuleCount } from "./statistics.ts";
import { summaryOf } from "./summary.ts";
import { type Colours, type Screen, widthOf, wrapAfterLabel } from "./terminal.ts";
import {
  collapseStaleNotices,
  describeHiding,
  describeObstacle,
  describeSubject,
  isAboutLiveObject,
  notesOn,
} from "./wording.ts";

/** With `by-size`, few findings get frames, and many get a line each and a count by rule. */
export type TextLayout = "frames" | "lines" | "counts" | "by-size";

export interface TextOptions {
  layout: TextLayout;
  screen: Screen;
  /** Without this, info findings are only counted. */
  listsInfo: boolean;
  isVerbose: boolean;
  /** The fixes were only shown, and not written. */
  isDiff: boolean;
  noticesFail: boolean;
}

const MOST_FRAMES = 50;
const MOST_RULES_COUNTED = 10;
const HANGING_INDENT = 4;

function paint(colours: Colours, severity: Severity, text: string): string {
  return colours.bold({ error: colours.red, warning: colours.yellow, info: colours.cyan }[severity](text));
}

function labelOf({ severity, rule }: Finding): string {
  return `${severity}[${printable(rule)}]`;
}

function framed(finding: Finding, screen: Screen): string {
  const { colours } = screen;
  const { severity, message, help } = finding;
  const excerpt = finding.excerpt?.();
  const inColour = (text: string): string => paint(colours, severity, text);
  const margin = " ".repeat(String(finding.line ?? 0).length);
  const footnote = (label: string, text: string): string => {
    const indent = `${margin} = ${label}: `.length;
    return `${margin} ${colours.blue("=")} ${colours.bold(label)}: ${wrapAfterLabel(text, screen, indent, indent).join("\n")}`;
  };
  const label = labelOf(finding);
  const headline = wrapAfterLabel(message, screen, label.length + 2, margin.length + HANGING_INDENT);
  const lines = [
    `${inColour(label)}: ${headline.map((line) => colours.bold(line)).join("\n")}`,
    `${margin}${colours.blue("-->")} ${printable(formatLocation(finding))}`,
    ...(excerpt ? frameOf(excerpt, margin, screen, inColour) : []),
    ...notesOn(finding, excerpt !== undefined).map((note) => footnote("note", note)),
    ...(help ? [footnote("help", help)] : []),
  ];
  return `${lines.join("\n")}\n\n`;
}

/** The line is never broken, so that it can be searched and counted. */
function oneLine(finding: Finding, { colours }: Screen, remark = describeObstacle(finding)): string {
  const label = paint(colours, finding.severity, labelOf(finding));
  const text = `${finding.message}${isAboutLiveObject(finding) ? "" : ` (${describeSubject(finding)})`}${remark ? `; ${remark}` : ""}`;
  return `${colours.bold(printable(formatLocation(finding)))}: ${label}: ${printable(text)}\n`;
}

function labelled(label: string, paintLabel: (text: string) => string, text: string, screen: Screen): string {
  return `${paintLabel(label)}: ${wrapAfterLabel(text, screen, label.length + 2, HANGING_INDENT).join("\n")}\n`;
}

/** An empty line follows the items, if there are any. */
function* paragraph<T>(items: T[], describe: (item: T) => string): Generator<string> {
  for (const item of items) yield describe(item);
  if (items.length > 0) yield "\n";
}

function describeFixes({ count, safeFixes, unsafeFixes }: RuleCount): string {
  const share = (fixes: number, name: string): string[] =>
    fixes === 0 ? [] : [fixes === count ? name : `${name} for ${fixes}`];
  return [...share(safeFixes, "fix"), ...share(unsafeFixes, "unsafe fix")].join(", ");
}

function* countTable(findings: Finding[], { colours }: Screen, most: number): Generator<string> {
  const all = countByRule(findings);
  const rows = all.length > most + 1 ? all.slice(0, most) : all;
  const digits = Math.max(...rows.map(({ count }) => String(count).length));
  const widest = Math.max(...rows.map(({ rule }) => widthOf(rule)));
  for (const row of rows) {
    const severity = paint(colours, row.severity, row.severity.padEnd("warning".length));
    const count = String(row.count).padStart(digits);
    const cells = [count, severity, printable(row.rule).padEnd(widest), describeFixes(row)];
    yield `${cells.join("  ").trimEnd()}\n`;
  }
  const rest = all.slice(rows.length);
  const others = rest.reduce((sum, { count }) => sum + count, 0);
  if (others > 0) yield `and ${counted(others, "finding")} of ${rest.length} more rules, which --statistics counts\n`;
  if (rows.length > 0) yield "\n";
}

function* controlTables(results: Results, screen: Screen): Generator<string> {
  const { bold, green, red, yellow } = screen.colours;
  for (const [title, controls] of controlsByFramework(results)) {
    const widest = Math.max(...controls.map(({ id }) => id.length));
    const indent = widest + "    unknown  ".length;
    yield `${bold(title)}\n`;
    yield* paragraph(controls, (control) => {
      const status = { passed: green, failed: red, unknown: yellow }[control.status](
        control.status.padEnd("unknown".length),
      );
      const remark = wrapAfterLabel(describeControl(control), screen, indent, indent).join("\n");
      return `  ${control.id.padEnd(widest)}  ${status}  ${remark}\n`;
    });
  }
}

function* remarks(results: Results, { screen, isVerbose, isDiff }: TextOptions): Generator<string> {
  const { bold } = screen.colours;
  if (isVerbose) {
    yield* paragraph(results.fixed ?? [], (finding) => oneLine(finding, screen, isDiff ? "would be fixed" : "fixed"));
    yield* paragraph(results.hidden, (finding) => oneLine(finding, screen, describeHiding(finding.hiding)));
    yield* paragraph(results.unrendered.filter(isAccepted), (each) =>
      labelled("unrendered", bold, `${formatLocation(each)}: ${describeAccepted(each)}`, screen),
    );
    yield* paragraph(results.skipped, (skip) =>
      labelled("skipped", bold, `${formatLocation(skip)}: ${skip.reason}`, screen),
    );
  }
  yield* paragraph(isVerbose ? results.notices : collapseStaleNotices(results.notices), (notice) =>
    labelled("notice", bold, `${formatLocation(notice)}: ${notice.message}`, screen),
  );
}

/** The report comes in two parts, since the errors stand between them and may go elsewhere. */
export function textReport(results: Results, options: TextOptions): Record<"findings" | "summary", Iterable<string>> {
  const { layout, screen, listsInfo } = options;
  const listed = listsInfo ? results.findings : results.findings.filter(({ severity }) => severity !== "info");
  const isShortened = layout === "by-size" && listed.length > MOST_FRAMES;

  function* findings(): Generator<string> {
    if (layout === "counts") yield* countTable(results.findings, screen, Number.POSITIVE_INFINITY);
    else if (layout === "lines" || isShortened) yield* paragraph(listed, (finding) => oneLine(finding, screen));
    else for (const finding of listed) yield framed(finding, screen);
    yield* remarks(results, options);
  }
  function* summary(): Generator<string> {
    if (isShortened) yield* countTable(listed, screen, MOST_RULES_COUNTED);
    yield* controlTables(results, screen);
    const hint = isShortened ? ["Add --format text to see each finding's code and help."] : [];
    for (const sentence of [...summaryOf(results, options), ...hint]) {
      yield `${wrapAfterLabel(sentence, screen, 0, HANGING_INDENT).join("\n")}\n`;
    }
  }
  return { findings: findings(), summary: summary() };
}

export function textErrors(results: Results, screen: Screen, isVerbose = false): Iterable<string> {
  const inRed = (text: string): string => paint(screen.colours, "error", text);
  return paragraph(listedErrors(results), ({ message, help, members, isScattered, ...place }) =>
    [
      labelled("error", inRed, isScattered ? message : `${formatLocation(place)}: ${message}`, screen),
      ...(isVerbose ? members.map((member) => `${" ".repeat(HANGING_INDENT)}${printable(member)}\n`) : []),
      help ? labelled("  help", screen.colours.bold, help, screen) : "",
    ].join(""),
  );
}
