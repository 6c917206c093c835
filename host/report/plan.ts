/** Decides from --format and --output which reports there are, and where each goes. */

import { isSameFile } from "../system/disk.ts";
import { UserError } from "../util/errors.ts";
import { suggestion } from "../util/nearest.ts";
import { type Channel, standardError, standardOutput } from "./channel.ts";
import { DEFAULT_FORMAT, type Format, type Formats } from "./formats.ts";
import { ReportFile } from "./report-file.ts";
import { spareManifests, spareNamed } from "./spare-input.ts";

export interface Output {
  format: Format;
  place: Channel | ReportFile;
}

export interface OutputOptions {
  formats: Formats;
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

function formatByEnding(path: string, formats: Formats): Format | undefined {
  return Object.values(formats).find((format) => "load" in format && format.ending && path.endsWith(format.ending));
}

function formatNamed(name: string, formats: Formats): Format {
  const names = Object.keys(formats);
  if (names.includes(name)) return formats[name] as Format;
  const hint = suggestion(name, names, "; put ./ before a file that has = in its name");
  throw new UserError(`--output takes the formats ${names.join(", ")}, not "${name}"${hint}`);
}

/** Files come first, so that they do not wait for a pager. */
export function planOutputs({ formats, printsFixes, ...given }: OutputOptions): Output[] {
  const chosen = formats[given.format ?? ""];
  const terminal = printsFixes ? standardError : standardOutput;
  const outputs: Output[] = [];
  const isTaken = (wanted: Output["place"]): boolean =>
    outputs.some(({ place }) => place === wanted || (place instanceof ReportFile && place.isSameAs(wanted)));

  const placeFor = (path: string, format: Format): Output["place"] => {
    if (STANDARD_OUTPUT.test(path) || isSameFile(path, 1)) return terminal;
    if (STANDARD_ERROR.test(path)) return standardError;
    const file = new ReportFile(path);
    spareNamed(file, given.inputFiles);
    spareManifests(file, "load" in format ? format.opening : undefined);
    return file;
  };

  let forTerminal = chosen;
  for (const typed of given.outputs) {
    const [, name, path = typed] = NAMED_FORMAT.exec(typed) ?? [];
    const format = name ? formatNamed(name, formats) : (chosen ?? formatByEnding(path, formats) ?? DEFAULT_FORMAT);
    if (path === "") throw new UserError(`--output ${typed} needs a file after the =`);
    const place = placeFor(path, format);
    if (isTaken(place)) throw new UserError(`--output names ${path} for two reports`);
    outputs.push({ format, place });
    if (!name) forTerminal = undefined;
  }

  if (!isTaken(terminal)) outputs.push({ format: forTerminal ?? DEFAULT_FORMAT, place: terminal });
  else if (forTerminal) throw new UserError("--format and --output both ask for standard output");
  else if (!isTaken(standardError) && !outputs.some(({ format, place }) => place === terminal && "layout" in format))
    outputs.push({ format: DEFAULT_FORMAT, place: standardError });
  return outputs.sort((a, b) => Number(b.place instanceof ReportFile) - Number(a.place instanceof ReportFile));
}
