/** Decides from --format and --output which reports there are, and where each goes. */

import { isSameFile } from "../system/disk.ts";
import { UserError } from "../util/errors.ts";
import { suggestion } from "../util/nearest.ts";
import { DEFAULT_FORMAT, type ReportFormat, type ReportFormats } from "./formats.ts";
import { refuseManifests, refuseNamedInput } from "./overwrite-guard.ts";
import { ReportFile } from "./report-file.ts";
import { type StandardStream, standardError, standardOutput } from "./streams.ts";

export interface Output {
  format: ReportFormat;
  destination: StandardStream | ReportFile;
}

export interface OutputOptions {
  formats: ReportFormats;
  format?: string;
  /** Each is a file, or `FORMAT=FILE`. */
  outputs: string[];
  /** The run reads these, so no report may replace them. */
  inputFiles: string[];
  /** Standard output carries a patch or the fixed text, so a report goes to standard error. */
  printsFixes: boolean;
}

const NAMED_FORMAT = /^([a-z-]+)=(.*)$/is;
const STANDARD_OUTPUT = /^(?:-|\/dev\/stdout|\/(?:dev|proc\/self)\/fd\/1)$/;
const STANDARD_ERROR = /^(?:\/dev\/stderr|\/(?:dev|proc\/self)\/fd\/2)$/;

function formatByExtension(path: string, formats: ReportFormats): ReportFormat | undefined {
  return Object.values(formats).find(
    (format) => "load" in format && format.extension && path.endsWith(format.extension),
  );
}

function formatNamed(name: string, formats: ReportFormats): ReportFormat {
  const names = Object.keys(formats);
  if (names.includes(name)) return formats[name] as ReportFormat;
  const hint = suggestion(name, names, "; put ./ before a file that has = in its name");
  throw new UserError(`--output takes the formats ${names.join(", ")}, not "${name}"${hint}`);
}

/** Files come first, so that they do not wait for a pager. */
export function planOutputs({ formats, printsFixes, ...given }: OutputOptions): Output[] {
  const chosen = formats[given.format ?? ""];
  const terminal = printsFixes ? standardError : standardOutput;
  const outputs: Output[] = [];
  const isTaken = (wanted: Output["destination"]): boolean =>
    outputs.some(
      ({ destination }) =>
        destination === wanted || (destination instanceof ReportFile && destination.isSameAs(wanted)),
    );

  const destinationOf = (path: string, format: ReportFormat): Output["destination"] => {
    if (STANDARD_OUTPUT.test(path) || isSameFile(path, 1)) return terminal;
    if (STANDARD_ERROR.test(path)) return standardError;
    const file = new ReportFile(path);
    refuseNamedInput(file, given.inputFiles);
    refuseManifests(file, "load" in format ? format.signature : undefined);
    return file;
  };

  let forTerminal = chosen;
  for (const typed of given.outputs) {
    const [, name, path = typed] = NAMED_FORMAT.exec(typed) ?? [];
    const format = name ? formatNamed(name, formats) : (chosen ?? formatByExtension(path, formats) ?? DEFAULT_FORMAT);
    if (path === "") throw new UserError(`--output ${typed} needs a file after the =`);
    const destination = destinationOf(path, format);
    if (isTaken(destination)) throw new UserError(`--output names ${path} for two reports`);
    outputs.push({ format, destination });
    if (!name) forTerminal = undefined;
  }

  if (!isTaken(terminal)) outputs.push({ format: forTerminal ?? DEFAULT_FORMAT, destination: terminal });
  else if (forTerminal) throw new UserError("--format and --output both ask for standard output");
  else if (
    !isTaken(standardError) &&
    !outputs.some(({ format, destination }) => destination === terminal && "layout" in format)
  )
    outputs.push({ format: DEFAULT_FORMAT, destination: standardError });
  return outputs.sort(
    (a, b) => Number(b.destination instanceof ReportFile) - Number(a.destination instanceof ReportFile),
  );
}
