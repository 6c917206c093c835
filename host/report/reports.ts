/** From the flags to the reports of a run. */
import type { Results } from "../check/results.ts";
import type { Setup } from "../check/setup.ts";
import { type Arguments, type Flag, FORMAT_FLAG } from "../cli/command.ts";
import type { Severity } from "../runtime/catalogue.ts";
import { jsonReport } from "./json.ts";
import { writeAll } from "./output.ts";
import { coloursFor } from "./terminal.ts";
import { textErrors, textFindings, textSummary } from "./text.ts";

export const REPORT_FLAGS: Record<string, Flag> = {
  format: FORMAT_FLAG,
  verbose: { short: "v", description: "List info findings and skipped files, which are otherwise counted" },
};

export class Reports {
  readonly wantsStablePaths: boolean = false;
  readonly #isText: boolean;
  readonly #listsInfo: boolean;

  constructor(
    private readonly given: Arguments,
    { settings }: Setup,
  ) {
    this.#isText = given.get("format") !== "json";
    this.#listsInfo = given.has("verbose") || given.has("select") || settings.failOn === "info";
  }

  readonly wantsExcerpt = (severity: Severity): boolean => this.#isText && (this.#listsInfo || severity !== "info");

  async write(results: Results): Promise<void> {
    if (!this.#isText) return writeAll(process.stdout, jsonReport(results));
    const options = {
      colours: coloursFor(process.stdout),
      listsInfo: this.#listsInfo,
      listsSkipped: this.given.has("verbose"),
    };
    await writeAll(process.stdout, textFindings(results, options));
    if (results.errors.length > 0) await writeAll(process.stderr, textErrors(results, coloursFor(process.stderr)));
    await writeAll(process.stdout, [textSummary(results, options)]);
  }
}
