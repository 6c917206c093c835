/** Lists the forms that a report can take. A command may add its own to the table. */
import type { Results } from "../model/results.ts";
import { jsonReport } from "./json.ts";
import type { TextStyle } from "./text.ts";

export interface ReportContext {
  /** The paths are as the user gave them. */
  paths: string[];
  wantsStatistics: boolean;
  /** --strict-ignores sets this. */
  noticesFail: boolean;
}

/** A report comes in pieces, since a large one is longer than a string may be. */
export type Writer = (results: Results, context: ReportContext) => Iterable<string>;

export interface ProgramFormat {
  load(): Promise<Writer>;
  /** An output file with this extension gets this format. */
  ending?: string;
  /** An earlier report starts like this, and unlike a manifest it may be replaced. */
  opening?: RegExp;
  needsStablePaths?: boolean;
  hasStatistics?: boolean;
  /** The program that reads it shows errors so faintly that standard error must name them too. */
  buriesTroubles?: boolean;
}

export type Format = ProgramFormat | { layout: TextStyle };
export type Formats = Record<string, Format>;

export const DEFAULT_FORMAT: Format = { layout: "by-size" };

const FOR_CI = { needsStablePaths: true, buriesTroubles: true };

export const FORMATS: Formats = {
  text: { layout: "frames" },
  concise: { layout: "lines" },
  json: { load: async () => jsonReport, ending: ".json", hasStatistics: true },
  sarif: { ...FOR_CI, load: async () => (await import("./sarif.ts")).sarifReport, ending: ".sarif" },
  junit: { ...FOR_CI, load: async () => (await import("./junit.ts")).junitReport, ending: ".xml" },
  github: { load: async () => (await import("./github.ts")).githubReport },
  gitlab: { ...FOR_CI, load: async () => (await import("./gitlab.ts")).gitlabReport },
};
