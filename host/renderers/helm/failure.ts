/** Words a failed `helm template`. Its errors quote values, which may be secrets. */

import { join } from "node:path";
import { CHART_FILE, type ValueSet } from "../../config/charts.ts";
import type { Config } from "../../config/config.ts";
import type { Omission, Unrendered } from "../../model/deployment.ts";
import { HIDDEN } from "../../model/excerpt.ts";
import type { RenderContext } from "../../render/plan.ts";
import { flatMapAsync } from "../../util/lists.ts";
import { redacted, scalarsIn } from "../programs/redact.ts";
import { type Chart, templateNamed, VALUES_FILE } from "./chart.ts";
import { complaintIn, readingsBehind } from "./complaint.ts";
import { harmlessTexts } from "./quotable-texts.ts";
import { targetMinor } from "./run.ts";

const BAD_SET = "helm cannot parse a --set; write KEY=VALUE, with a backslash before a comma in the value";

/** `a=x,b={y,z}` holds x, y and z, and a comma may be escaped. */
function valuesAssigned(assignment: string): string[] {
  const pieces = assignment.split(/(?<!\\),/).map((piece) => piece.slice(piece.indexOf("=") + 1));
  return [assignment.slice(assignment.indexOf("=") + 1), ...pieces].flatMap((piece) => [
    piece,
    piece.replace(/^\{|\}$/g, "").replace(/\\(.)/g, "$1"),
  ]);
}

/** A passed value may consist of words that would be shown. In a path or an expression, such a word is not the value. */
function withoutValues(text: string, passed: string[]): string {
  return passed
    .filter((value) => value.length > 3 && !/^(?:true|false|null)$/.test(value) && text.includes(value))
    .sort((a, b) => b.length - a.length)
    .reduce(
      (rest, value) => rest.replace(new RegExp(`(?<![\\w./])${value.replace(/\W/g, "\\$&")}(?![\\w/])`, "g"), HIDDEN),
      text,
    )
    .replace(/(?<=: )'.*'(?= (?:does not match|is not valid))|(?<=unknown anchor )'.*'|(?<=iterate over ).*/g, HIDDEN)
    .replace(/(?<!type |struct \{.*)map\[.*/s, "…");
}

/** Gives what takes the values out of a piece of Helm's complaint. `given` and `defaults` are documents of values. */
export async function redactorFor(
  chart: Chart,
  values: ValueSet,
  [given, defaults]: [given: unknown[], defaults: unknown[]],
  { sources }: RenderContext,
): Promise<(text: string) => string> {
  const passed = [
    ...values.assignments.flatMap(valuesAssigned),
    ...scalarsIn(given),
    ...defaults.flatMap((value) => sources.secretsIn([value])),
    // A default of one word is often one that the author's messages name.
    ...scalarsIn(defaults).filter((text) => text.includes(" ")),
  ];
  const harmless = await harmlessTexts(chart, values, given);
  return (text) => redacted(withoutValues(text, passed), harmless);
}

/** This says why a chart in the input was not rendered, and where. */
export type Failure = Omit<Unrendered, "object">;

/** These are the causes that a chart in the input and a release share. */
export const NO_HELM: Omission = {
  cause: "helm is not on PATH",
  remedy: 'install it, or accept the chart under "unrendered"',
};
export const HELM_FAILS = "helm fails on it";
export const LOOKS_UP: Omission = {
  cause: "its chart needs what lookup finds in a cluster",
  remedy: 'give the value that the chart looks up, or accept it under "unrendered"',
};

/** Without a target, the version that the chart refuses is only a guess. */
export function versionOmission(complaint: string, config: Config, context: RenderContext): Omission | undefined {
  if (!complaint.includes("chart requires kubeVersion") || targetMinor(config, context) !== undefined) return undefined;
  return { cause: "its chart does not take the newest Kubernetes", remedy: 'set "kubernetesVersion"' };
}

export function restsOnLookup(complaint: string, chart: Chart): boolean {
  const { own, around } = readingsBehind(complaint, chart);
  return (own.looksUp || around.looksUp) && /execution error at|nil pointer|invalid value|untyped nil/.test(complaint);
}

export async function failureOf(
  { chart, values, config }: { chart: Chart; values: ValueSet; config: Config },
  complaint: string,
  context: RenderContext,
): Promise<Failure> {
  const { scope, sources } = context;
  const file = scope.nameOf(join(chart.path, CHART_FILE));
  const remedy = 'mend the chart, or give it values with --values, --set or "charts" in wardpack.yaml';
  const fault = { cause: HELM_FAILS, remedy, isFault: true };
  // The piece that Helm would quote may be the second half of a password with a comma.
  if (complaint.includes("failed parsing --set data")) return { ...fault, file, detail: BAD_SET };
  const defaultsFile = chart.read(VALUES_FILE) ? [join(chart.path, VALUES_FILE)] : [];
  for (const path of [join(chart.path, CHART_FILE), ...values.files, ...defaultsFile]) {
    const { error } = await sources.read(path);
    if (error) return { ...fault, file: error.file, line: error.line, column: error.column, detail: error.message };
  }

  const valuesIn = async (path: string) => (await sources.read(path)).documents.map(({ value }) => value);
  const [given, defaults] = [await flatMapAsync(values.files, valuesIn), await flatMapAsync(defaultsFile, valuesIn)];
  const safe = await redactorFor(chart, values, [given, defaults], context);
  const { source, line, column, isBadOutput, cause } = complaintIn(complaint);
  const text = isBadOutput ? badOutput(safe(cause)) : safe(cause);
  const excuse = versionOmission(complaint, config, context) ?? (restsOnLookup(complaint, chart) ? LOOKS_UP : fault);
  const place = source ? { file: scope.nameOf(templateNamed(chart, source).path), line, column } : { file };
  return { ...excuse, ...place, detail: `with ${values.name ?? "the default values"}: ${text}` };
}

export function badOutput(syntax: string): string {
  return `it renders YAML that does not parse: ${syntax}; run "helm template --debug" to see it`;
}
