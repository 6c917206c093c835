/** Finds the texts of a chart and its values that Helm's errors may quote: names, keys, expressions and the author's messages. */

import { CHART_FILE, type ValueSet } from "../../config/charts.ts";
import { childOf } from "../../document/node.ts";
import { flatMapAsync } from "../../util/lists.ts";
import { isMap } from "../../util/values.ts";
import { keysIn, scalarsIn } from "../programs/redact.ts";
import { type Chart, filesIn, withSubcharts } from "./chart.ts";

const ACTION = /\{\{(?!-?\s*\/\*)(?:"(?:[^"\\\n]|\\.)*"|`[^`]*`|[^"`])*?\}\}/g;
const LITERAL = /"(?:[^"\\\n]|\\.)*"|`[^`]*`/g;
const BEFORE_MESSAGE = /\b(?:required|fail|include|template|define|block)\s+(?:\(\s*(?:printf?|cat)\s+)?$/;
/** A message is often put together before it is passed to `fail`. */
const BEFORE_SENTENCE = /(?:\bprintf?|\bappend \S+|\{\{-?|=)\s*$/;
const SENTENCE = /\p{L}+ \p{L}+ \p{L}+/u;
const VALIDATION = /\{\{-?\s*define "[^"]*(?:valid|error)[^"]*".*?(?=\{\{-?\s*define |$)/gis;
const CHART_FIELDS = ["apiVersion", "name", "version", "kubeVersion", "type", "alias"];

function textsOfAction(action: string): string[] {
  const mayBeData = /\b(?:b64enc|default|quote)\b/.test(action.replace(LITERAL, ""));
  const messages = [...action.matchAll(LITERAL)].flatMap(({ 0: literal, index }) => {
    const before = action.slice(0, index);
    const isSentence = !mayBeData && BEFORE_SENTENCE.test(before) && SENTENCE.test(literal);
    return BEFORE_MESSAGE.test(before) || isSentence ? [literal, literal.replace(/\\[nt]|%[a-z]/g, " ")] : [];
  });
  return [action.replace(LITERAL, " ").replace(/\b\d{3,}\b/g, ""), ...messages];
}

/** The text around the actions is left out, since it is the manifest, unless it is that of a helper that validates. */
function textsOfTemplate(source: string): string[] {
  const helpers = (source.match(VALIDATION) ?? []).map((helper) => helper.replace(ACTION, " "));
  return [...(source.match(ACTION) ?? []).flatMap(textsOfAction), ...helpers];
}

function textsOfSchema(schema: unknown): string[] {
  if (!isMap(schema)) return Array.isArray(schema) ? schema.flatMap(textsOfSchema) : scalarsIn(schema);
  return Object.entries(schema).flatMap(([key, inner]) => [
    key,
    ...(key === "default" || key === "examples" ? [] : textsOfSchema(inner)),
  ]);
}

async function textsOfChart(chart: Chart): Promise<string[]> {
  const description = await chart.parse(CHART_FILE);
  const described = [description, childOf(description, "dependencies")].flat();
  return [
    chart.path,
    chart.name,
    ...described.flatMap((each) => CHART_FIELDS.flatMap((field) => scalarsIn(childOf(each, field)))),
    ...keysIn([description, await chart.parse("values.yaml")]),
    ...textsOfSchema(await chart.parse("values.schema.json")),
    ...filesIn(chart, "templates").flatMap((path) => [path, ...textsOfTemplate(chart.read(path)?.toString() ?? "")]),
  ];
}

/** `given` are the documents of the values files. */
export async function harmlessTexts(chart: Chart, values: ValueSet, given: unknown[]): Promise<string[]> {
  const texts = await flatMapAsync(withSubcharts(chart), textsOfChart);
  // What follows a comma may be the rest of a password.
  const keys = values.assignments.map((assignment) => assignment.slice(0, assignment.indexOf("=")));
  return [...texts, ...keys, ...keysIn(given), ...values.files, values.release ?? "", values.namespace ?? ""];
}
