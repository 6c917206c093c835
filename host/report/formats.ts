/** The forms that a report can take. A command may add its own to the table. */
import type { Results } from "../model/results.ts";
import { jsonReport } from "./json.ts";
import type { TextStyle } from "./text.ts";

export interface ReportContext {
  /** As the user gave them. */
  paths: string[];
  wantsStatistics: boolean;
  /** Under --strict-ignores. */
  noticesFail: boolean;
}

/** In pieces, since a large report is longer than a string may be. */
export type Writer = (results: Results, context: ReportContext) => Iterable<string>;

export interface ProgramFormat {
  load(): Promise<Writer>;
  /** How the name of a file ends that asks for this format. */
  ending?: string;
  /** What tells an earlier report, which may be replaced, from a manifest. */
  opening?: RegExp;
  needsStablePaths?: boolean;
  hasStatistics?: boolean;
  /** Whether the program that reads it shows troubles so faintly that standard error must name them too. */
  buriesTroubles?: boolean;
}

export type Format = ProgramFormat | { layout: TextStyle };
export type Formats = Record<string, Format>;

/** What people get who name no format. */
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
