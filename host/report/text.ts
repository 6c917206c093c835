/** The report for people. */
import type { Finding, InputError, KindCount, Rendering, Results } from "../check/results.ts";
import { lacksManifests } from "../check/troubles.ts";
import type { Severity } from "../runtime/catalogue.ts";
import type { Excerpt } from "./excerpt.ts";
import { type Colours, counted, printable } from "./terminal.ts";

export interface TextOptions {
  colours: Colours;
  /** Whether info findings are listed, or only counted. */
  listsInfo: boolean;
  listsSkipped: boolean;
}

const WIDE =
  /[\p{Script=Han}\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Katakana}\p{Emoji_Presentation}\uff01-\uff60]/gu;

/** In a terminal's cells. */
function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : [...text.replace(/\p{M}/gu, "").replace(WIDE, "xx")].length;
}

function placeOf({ file, line, column }: Omit<InputError, "message">): string {
  return [printable(file), line, column].filter((part) => part !== undefined).join(":");
}

function paint(colours: Colours, severity: Severity, text: string): string {
  return colours.bold({ error: colours.red, warning: colours.yellow, info: colours.cyan }[severity](text));
}

function frame({ lines, before, marked }: Excerpt, margin: string, severity: Severity, colours: Colours): string[] {
  const gutter = (label: string): string => colours.blue(`${label.padStart(margin.length)} |`);
  const carets = paint(colours, severity, "^".repeat(Math.max(1, widthOf(marked))));
  return [
    gutter(""),
    ...lines.map(({ number, text }) => `${gutter(String(number))} ${text}`),
    `${gutter("")} ${" ".repeat(widthOf(before))}${carets}`,
    gutter(""),
  ];
}

/** What the note leaves of an 80-column line. */
const RENDERINGS_WIDTH = 42;

function describeRenderings(renderings: Rendering[]): string {
  const names = renderings.map(({ tool, path, values }) => {
    const folder = path.endsWith("/") ? path : `${path}/`;
    return tool === "helm" ? `${folder} (${values ?? "default values"})` : folder;
  });
  const overflow = names.findIndex((_, at) => at > 0 && names.slice(0, at + 1).join(", ").length > RENDERINGS_WIDTH);
  const others = overflow < 0 ? 0 : names.length - overflow;
  return inWords(others > 1 ? [...names.slice(0, overflow), `${others} more`] : names);
}

function describeFinding(finding: Finding, colours: Colours): string {
  const { severity, rule, message, help, object, excerpt, renderings } = finding;
  const margin = " ".repeat(String(finding.line ?? 0).length);
  const name = [object.namespace, object.name].filter(Boolean).join("/");
  const footnote = (label: string, text: string): string =>
    `${margin} ${colours.blue("=")} ${colours.bold(label)}: ${printable(text)}`;
  const lines = [
    `${paint(colours, severity, `${severity}[${printable(rule)}]`)}: ${colours.bold(printable(message))}`,
    `${margin}${colours.blue("-->")} ${placeOf(finding)}`,
    ...(excerpt ? frame(typeof excerpt === "function" ? excerpt() : excerpt, margin, severity, colours) : []),
    footnote("note", `in ${object.kind} ${name}`.trimEnd()),
    ...(renderings && !excerpt && finding.path ? [footnote("note", `at ${finding.path}`)] : []),
    ...(renderings ? [footnote("note", `rendered from ${describeRenderings(renderings)}`)] : []),
    ...(help ? [footnote("help", help)] : []),
  ];
  return `${lines.join("\n")}\n\n`;
}

function inWords(items: string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

const MOST_KINDS_NAMED = 3;

function describeKindsWithoutSchema(kinds: KindCount[], namesAll: boolean): string {
  const names = [...new Set(kinds.map(({ kind }) => printable(kind)))];
  if (names.length === 0) return "";
  const others = namesAll ? 0 : names.length - MOST_KINDS_NAMED;
  const named = inWords(others > 1 ? [...names.slice(0, MOST_KINDS_NAMED), `${others} more`] : names);
  return `Had no schema for ${counted(names.length, "kind")} (${named}); --crd gives one.`;
}

export function textSummary(results: Results, { listsInfo, listsSkipped }: TextOptions): string {
  const { findings, errors, objects, files } = results;
  const skipped = results.skipped.filter(({ rule }) => rule === undefined);
  const unevaluated = results.skipped.length - skipped.length;
  const counts = (["error", "warning", "info"] as const).flatMap((severity) => {
    const count = results.count(severity);
    return count > 0 ? [counted(count, severity === "info" ? "info finding" : severity)] : [];
  });
  const skippedFiles = skipped.filter(({ line }) => line === undefined).length;
  const skips = [
    skippedFiles > 0 && counted(skippedFiles, "file"),
    skipped.length > skippedFiles && counted(skipped.length - skippedFiles, "document"),
  ].filter((text) => text !== false);
  const unlisted = [
    !listsInfo && results.count("info") > 0 && "the info findings",
    !listsSkipped && results.skipped.length > 0 && "what was skipped",
  ].filter((text) => text !== false);
  const lines = [
    findings.length > 0 &&
      `Found ${inWords(counts)} in ${counted(new Set(findings.map(({ file }) => file)).size, "file")}.`,
    objects > 0 &&
      `Checked ${counted(objects, "object")} in ${counted(files - skippedFiles, "file")}${findings.length > 0 ? "" : ": no findings"}.`,
    skips.length > 0 && `Skipped ${inWords(skips)}${skipped.every(lacksManifests) ? " without manifests" : ""}.`,
    unevaluated > 0 && `Skipped ${counted(unevaluated, "CRD expression")} that could not be evaluated.`,
    describeKindsWithoutSchema(results.kindsWithoutSchema, listsSkipped),
    errors.length > 0 && objects > 0 && `Could not read all the input: ${counted(errors.length, "error")}.`,
    unlisted.length > 0 && `Add --verbose to list ${inWords(unlisted)}.`,
  ];
  return lines.flatMap((line) => (line ? [`${line}\n`] : [])).join("");
}

export function* textFindings(results: Results, options: TextOptions): Generator<string> {
  for (const finding of results.findings) {
    if (finding.severity !== "info" || options.listsInfo) yield describeFinding(finding, options.colours);
  }
  if (options.listsSkipped && results.skipped.length > 0) {
    for (const skipped of results.skipped) yield `skipped: ${placeOf(skipped)}: ${printable(skipped.reason)}\n`;
    yield "\n";
  }
}

export function* textErrors({ errors }: Results, colours: Colours): Generator<string> {
  for (const error of errors)
    yield `${paint(colours, "error", "error")}: ${placeOf(error)}: ${printable(error.message)}\n`;
  if (errors.length > 0) yield "\n";
}
