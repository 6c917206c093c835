/** Words a failed `helm template`. Its errors quote values, which may be secrets. */

import { join } from "node:path";
import { CHART_FILE, type ValueSet } from "../../config/charts.ts";
import { HIDDEN } from "../../model/excerpt.ts";
import type { InputError } from "../../model/results.ts";
import type { RenderContext } from "../../render/plan.ts";
import { flatMapAsync } from "../../util/lists.ts";
import { redacted, scalarsIn } from "../programs/redact.ts";
import { type Chart, templateNamed } from "./chart.ts";
import { harmlessTexts } from "./quotable-texts.ts";

const BAD_SET = "helm cannot parse a --set; write KEY=VALUE, with a backslash before a comma in the value";
const TEMPLATE_LINE = /([^\s"(]+\/templates\/[^:"\n]+):(\d+)(?::(\d+))?/;
const BAD_OUTPUT = /YAML parse error on (.+?): (?:error converting YAML to JSON: )?(?:yaml: )?(?:line \d+: )?(.*)/s;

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

/** Gives Helm's complaint about a release without the values in it. */
export async function safeComplaint(
  chart: Chart,
  values: ValueSet,
  given: unknown[],
  complaint: string,
): Promise<string> {
  const text = complaint.replace(/^[\s\S]*?^Error: /m, "").replace(/\s*Use --debug flag.*/, "");
  return redacted(withoutValues(text, scalarsIn(given)), await harmlessTexts(chart, values, given));
}

export async function failureOf(
  chart: Chart,
  values: ValueSet,
  complaint: string,
  context: RenderContext,
): Promise<InputError> {
  const { scope, sources } = context;
  const file = scope.nameOf(join(chart.path, CHART_FILE));
  const label = scope.nameOf(chart.path);
  const missing = /missing in charts\/ directory: (.*)/.exec(complaint)?.[1];
  if (missing)
    return { file, message: `charts/ lacks the dependencies ${missing}; run "helm dependency build ${label}"` };
  // The piece that Helm would quote may be the second half of a password with a comma.
  if (complaint.includes("failed parsing --set data")) return { file, message: BAD_SET };
  const defaultsFile = chart.read("values.yaml") ? [join(chart.path, "values.yaml")] : [];
  for (const path of [join(chart.path, CHART_FILE), ...values.files, ...defaultsFile]) {
    const { error } = await sources.read(path);
    if (error) return error;
  }

  const valuesIn = async (path: string) => (await sources.read(path)).documents.map(({ value }) => value);
  const [given, defaults] = [await flatMapAsync(values.files, valuesIn), await flatMapAsync(defaultsFile, valuesIn)];
  const passed = [
    ...values.assignments.flatMap(valuesAssigned),
    ...scalarsIn(given),
    ...defaults.flatMap((value) => sources.secretsIn([value])),
    // A default of one word is often one that the author's messages name.
    ...scalarsIn(defaults).filter((text) => text.includes(" ")),
  ];
  const harmless = await harmlessTexts(chart, values, given);
  const text = complaint.replace(/^[\s\S]*?^Error: /m, "").replace(/\s*Use --debug flag.*/, "");
  const safe = (cause: string): string => redacted(withoutValues(cause, passed), harmless);
  const using = `with ${values.name ?? "the default values"}`;
  const [, badSource, syntax = ""] = BAD_OUTPUT.exec(text) ?? [];
  if (badSource) {
    // Helm's line number counts in the output, not in the template.
    const message = `${using}, it renders YAML that does not parse: ${safe(syntax)}; run "helm template --debug" to see it`;
    return { file: scope.nameOf(templateNamed(chart, badSource).path), message };
  }
  const remedy = 'mend the chart, or give it values with --values, --set or "charts" in wardpack.yaml';
  const [location, source, line, column] = TEMPLATE_LINE.exec(text) ?? [];
  if (!location || !source) return { file, message: `helm failed ${using}: ${safe(text)}; ${remedy}` };
  const cause = text.slice(text.indexOf(location) + location.length).replace(/^[):\s]*(?:executing "[^"]*" )?/, "");
  return {
    file: scope.nameOf(templateNamed(chart, source).path),
    line: Number(line),
    // Go counts columns from 0.
    column: column === undefined ? undefined : Number(column) + 1,
    message: `helm failed ${using}: ${safe(cause)}; ${remedy}`,
  };
}
