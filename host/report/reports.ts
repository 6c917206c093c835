/** From the flags to the reports of a run. */

import type { Results } from "../check/results.ts";
import type { Setup } from "../check/setup.ts";
import type { Arguments, Flag } from "../cli/command.ts";
import { UserError } from "../errors.ts";
import type { Severity } from "../runtime/catalogue.ts";
import { standardError } from "./channel.ts";
import { FORMATS, type Formats, type ReportContext } from "./formats.ts";
import { printNote, writeAll } from "./output.ts";
import { type Output, planOutputs } from "./plan.ts";
import { ReportFile } from "./report-file.ts";
import { PLAIN, screenOf } from "./terminal.ts";
import { textErrors, textReport } from "./text.ts";
import { describeDenials } from "./wording.ts";

export function reportFlags(formats: Formats): Record<string, Flag> {
  return {
    format: {
      choices: Object.keys(formats),
      description: "The form of the report (default: text, or concise for many findings)",
    },
    output: {
      value: "[FORMAT=]FILE",
      repeatable: true,
      description: "Write the report to a file and text to the terminal; with FORMAT=, write one more report",
    },
    statistics: { description: "Count the findings by rule instead of listing them" },
    verbose: { short: "v", description: "List info findings and whatever else is only counted" },
  };
}

export const REPORT_FLAGS: Record<string, Flag> = reportFlags(FORMATS);

export class Reports {
  readonly wantsStablePaths: boolean;
  readonly #outputs: Output[];
  readonly #context: ReportContext;
  readonly #showsCode: boolean;
  readonly #listsInfo: boolean;
  readonly #isVerbose: boolean;
  readonly #isDiff: boolean;

  /** Throws if a report could not be written, so that no work is lost to it. */
  constructor(given: Arguments, setup: Setup, formats: Formats = FORMATS) {
    const wantsStatistics = given.has("statistics");
    this.#outputs = planOutputs(given, formats, setup.config.baseline);
    this.#context = { setup, paths: given.positionals, wantsStatistics, noticesFail: given.has("strict-ignores") };
    this.#isVerbose = given.has("verbose");
    this.#isDiff = given.has("diff");
    this.#listsInfo = this.#isVerbose || given.has("select") || setup.settings.failOn === "info";

    const used = this.#outputs.map(({ format }) => format);
    this.wantsStablePaths = used.some((format) => "load" in format && format.needsStablePaths);
    this.#showsCode = !wantsStatistics && used.some((format) => "layout" in format && format.layout !== "lines");
    if (wantsStatistics && !used.some((format) => "layout" in format || format.hasStatistics)) {
      throw new UserError(`--statistics has no use with --format ${given.get("format")}, unless that has an --output`);
    }
  }

  readonly wantsExcerpt = (severity: Severity): boolean => this.#showsCode && (this.#listsInfo || severity !== "info");

  /** A report that cannot be written keeps none of the others back. */
  async write(results: Results): Promise<void> {
    const failures: unknown[] = [];
    for (const output of this.#outputs) await this.#writeOne(output, results).catch((error) => failures.push(error));
    if (failures.length > 0) throw failures[0];
  }

  async #writeOne({ format, place }: Output, results: Results): Promise<void> {
    if ("load" in format) {
      const pieces = (await format.load())(results, this.#context);
      if (place instanceof ReportFile) return place.write(pieces);
      writeAll(place, pieces);
      const hasLog = this.#outputs.some((other) => other.place === standardError);
      if (format.buriesTroubles && !hasLog) nameTroubles(results);
      return;
    }
    const { findings, summary } = textReport(results, {
      layout: this.#context.wantsStatistics ? "counts" : format.layout,
      screen: place instanceof ReportFile ? PLAIN : screenOf(place),
      listsInfo: this.#listsInfo,
      isVerbose: this.#isVerbose,
      isDiff: this.#isDiff,
      noticesFail: this.#context.noticesFail,
    });
    if (place instanceof ReportFile) return place.write(findings, textErrors(results, PLAIN), summary);
    writeAll(place, findings);
    writeErrors(results);
    writeAll(place, summary);
  }
}

function writeErrors(results: Results): void {
  if (results.errors.length > 0) writeAll(standardError, textErrors(results, screenOf(standardError)));
}

function nameTroubles(results: Results): void {
  writeErrors(results);
  const denials = describeDenials(results);
  if (denials) printNote(denials);
}
