/** Lists the forms that a report can take. A command may add its own to the table. */
import type { Results } from "../model/results.ts";
import { jsonReport } from "./json.ts";
import type { TextLayout } from "./text.ts";

export interface ReportContext {
  /** The paths are as the user gave them. */
  paths: string[];
  wantsStatistics: boolean;
  /** --strict-ignores sets this. */
  noticesFail: boolean;
  isVerbose?: boolean;
  /** The fixes were only shown, and not written. */
  isDiff?: boolean;
  /** Without this, a report for people only counts the info findings that pass. */
  listsInfo?: boolean;
}

/** A report comes in pieces, since a large one is longer than a string may be. */
export type ReportWriter = (results: Results, context: ReportContext) => Iterable<string>;

export interface MachineFormat {
  load(): Promise<ReportWriter>;
  /** An output file with this extension gets this format. */
  extension?: string;
  /** An earlier report starts like this, and unlike a manifest it may be replaced. */
  signature?: RegExp;
  needsStablePaths?: boolean;
  hasStatistics?: boolean;
  /** Its errors are shown faintly or far from the log, so standard error must name them too. */
  buriesErrors?: boolean;
}

export type ReportFormat = MachineFormat | { layout: TextLayout };
export type ReportFormats = Record<string, ReportFormat>;

export const DEFAULT_FORMAT: ReportFormat = { layout: "by-size" };

const FOR_CI = { needsStablePaths: true, buriesErrors: true };

export const FORMATS: ReportFormats = {
  text: { layout: "frames" },
  concise: { layout: "lines" },
  json: { load: async () => jsonReport, extension: ".json", hasStatistics: true },
  sarif: { ...FOR_CI, load: async () => (await import("./sarif.ts")).sarifReport, extension: ".sarif" },
  junit: { ...FOR_CI, load: async () => (await import("./junit.ts")).junitReport, extension: ".xml" },
  github: { load: async () => (await import("./github.ts")).githubReport },
  gitlab: { ...FOR_CI, load: async () => (await import("./gitlab.ts")).gitlabReport },
  markdown: { load: async () => (await import("./markdown.ts")).markdownReport, extension: ".md", buriesErrors: true },
};
