/** Writes the reports of a run, each to its destination. */

import type { Results } from "../model/results.ts";
import type { EvaluationOptions } from "../pipeline/evaluate.ts";
import { UserError } from "../util/errors.ts";
import type { ReportContext } from "./formats.ts";
import { printNote, writeAll } from "./output.ts";
import { refuseNamedInput } from "./overwrite-guard.ts";
import { type Output, type OutputOptions, planOutputs } from "./plan.ts";
import { ReportFile } from "./report-file.ts";
import { standardError } from "./streams.ts";
import { PLAIN, screenOf } from "./terminal.ts";
import { textErrors, textReport } from "./text.ts";
import { describeDenials } from "./wording.ts";

export interface ReportOptions extends OutputOptions, ReportContext {
  isVerbose: boolean;
  isDiff: boolean;
  listsInfo: boolean;
}

export class Reports {
  /** The pipeline has to collect these for the reports. */
  readonly needs: Pick<EvaluationOptions, "excerpts" | "wantsIdentities">;
  readonly #outputs: Output[];

  /** Throws if a report could not be written, so that no work is lost to it. */
  constructor(private readonly options: ReportOptions) {
    const { wantsStatistics, listsInfo } = options;
    this.#outputs = planOutputs(options);
    const used = this.#outputs.map(({ format }) => format);
    if (wantsStatistics && !used.some((format) => "layout" in format || format.hasStatistics))
      throw new UserError(`--statistics has no use with --format ${options.format}, unless that has an --output`);
    const showsCode = !wantsStatistics && used.some((format) => "layout" in format && format.layout !== "lines");
    this.needs = {
      excerpts: showsCode ? (listsInfo ? "all" : "listed") : undefined,
      wantsIdentities: used.some((format) => "load" in format && format.needsStablePaths),
    };
  }

  /** Throws if a report would replace one of these files. */
  protectInputs(files: string[]): void {
    for (const { destination } of this.#outputs)
      if (destination instanceof ReportFile) refuseNamedInput(destination, files);
  }

  /** A report that cannot be written keeps none of the others back. */
  async write(results: Results): Promise<void> {
    const failures: unknown[] = [];
    for (const output of this.#outputs) await this.#writeOne(output, results).catch((error) => failures.push(error));
    if (failures.length > 0) throw failures[0];
  }

  async #writeOne({ format, destination }: Output, results: Results): Promise<void> {
    if ("load" in format) {
      const pieces = (await format.load())(results, this.options);
      if (destination instanceof ReportFile) return destination.write(pieces);
      writeAll(destination, pieces);
      const hasLog = this.#outputs.some((other) => other.destination === standardError);
      if (format.buriesErrors && !hasLog) logErrors(results, this.options.isVerbose);
      return;
    }
    const { findings, summary } = textReport(results, {
      ...this.options,
      listsInfo: this.options.listsInfo || results.findings.some(({ severity, fails }) => fails && severity === "info"),
      layout: this.options.wantsStatistics ? "counts" : format.layout,
      screen: destination instanceof ReportFile ? PLAIN : screenOf(destination),
    });
    if (destination instanceof ReportFile)
      return destination.write(findings, textErrors(results, PLAIN, this.options.isVerbose), summary);
    writeAll(destination, findings);
    writeErrors(results, this.options.isVerbose);
    writeAll(destination, summary);
  }
}

export function writeErrors(results: Results, isVerbose: boolean): void {
  if (results.errors.length > 0) writeAll(standardError, textErrors(results, screenOf(standardError), isVerbose));
}

function logErrors(results: Results, isVerbose: boolean): void {
  writeErrors(results, isVerbose);
  const denials = describeDenials(results);
  if (denials) printNote(denials);
}
