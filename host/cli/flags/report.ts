import type { ReportFormats } from "../../report/formats.ts";
import type { ReportOptions } from "../../report/reports.ts";
import { STANDARD_INPUT } from "../../workspace/workspace.ts";
import type { Arguments, Flag } from "./command.ts";

export function reportFlags(formats: ReportFormats): Record<string, Flag> {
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

const FLAGS_WITH_FILES = ["config", "crd", "values", "policy", "baseline", "write-baseline"];

export function reportOptionsIn(given: Arguments, formats: ReportFormats): ReportOptions {
  return {
    formats,
    format: given.get("format"),
    outputs: given.all("output"),
    paths: given.positionals,
    inputFiles: [...given.positionals, ...FLAGS_WITH_FILES.flatMap((flag) => given.all(flag))],
    printsFixes: given.has("diff") || (given.has("fix") && given.positionals.includes(STANDARD_INPUT)),
    wantsStatistics: given.has("statistics"),
    noticesFail: given.has("strict-ignores"),
    isVerbose: given.has("verbose"),
    isDiff: given.has("diff"),
    listsInfo: given.has("verbose") || given.has("select"),
  };
}
