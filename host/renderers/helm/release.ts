/** Renders a chart as a HelmRelease or an Application installs it. */

import type { RenderContext } from "../../render/plan.ts";
import { flatMapAsync, groupedBy } from "../../util/lists.ts";
import { getOrSet } from "../../util/once.ts";
import { isMap, type Settings, textAt, valueAt } from "../../util/values.ts";
import { asksAbout } from "./capabilities.ts";
import { type Chart, loadChart, type Template, templateNamed } from "./chart.ts";
import { withDependencies } from "./dependencies.ts";
import type { DeployedRelease, ReleaseObject, ReleaseOutput } from "./deployed.ts";
import { fieldSourceOf } from "./field-source.ts";
import { knownValuesOf } from "./known-values.ts";
import { omissionOf, omissionsOf } from "./release-failure.ts";
import { bySource, runHelm } from "./run.ts";
import { type Render, renderPastUnknowns, type Trial } from "./unknowns.ts";
import { defaultsOf, ReleaseValues } from "./values.ts";

type Output = Pick<ReleaseObject, "value" | "template" | "repeating">;

const templates = new WeakMap<Chart, Map<string, Template>>();

function templateOf(chart: Chart, source: string): Template {
  return getOrSet(
    getOrSet(templates, chart, () => new Map()),
    source,
    () => templateNamed(chart, source),
  );
}

function flattened(value: unknown): Settings[] {
  if (!isMap(value) || Object.keys(value).length === 0) return [];
  return String(value.kind).endsWith("List") && Array.isArray(value.items) ? value.items.flatMap(flattened) : [value];
}

async function outputsIn(printed: Buffer, { sources }: RenderContext) {
  const unparsed: string[] = [];
  const outputs = await flatMapAsync([...bySource(printed)], async ([template, bytes]): Promise<Output[]> => {
    const { documents, fault } = await sources.parse(bytes);
    if (fault) unparsed.push(`${template}: ${fault.message}`);
    return documents.flatMap(({ value, span, repeatedKeyAt }) => {
      const isRepeating = repeatedKeyAt() !== undefined;
      const repeating = isRepeating ? bytes.subarray(span.start, span.end) : undefined;
      return flattened(value).map((item) => ({
        value: item,
        template,
        repeating: item === value ? repeating : undefined,
      }));
    });
  });
  return { outputs, unparsed };
}

/** Finds each object in another rendering. One whose name differs there is told by its place in its template. */
function counterparts(outputs: Output[], others: Output[]): (output: Output) => unknown {
  const sortOf = ({ template, value }: Output): string => `${template} ${value.kind}`;
  const nameOf = ({ value }: Output): unknown => valueAt(value, "metadata.name");
  const [own, other] = [groupedBy(outputs, sortOf), groupedBy(others, sortOf)];
  return (output) => {
    const [before = [], after = []] = [own.get(sortOf(output)), other.get(sortOf(output))];
    const inPlace = before.length === after.length ? after[before.indexOf(output)] : undefined;
    const namesakes = after.filter((each) => nameOf(each) === nameOf(output));
    return (inPlace && namesakes.includes(inPlace) ? inPlace : (namesakes[0] ?? inPlace))?.value;
  };
}

async function objectsOf(outputs: Output[], trial: Trial, chart: Chart, values: ReleaseValues, context: RenderContext) {
  const others = await Promise.all(trial.variants.map((variant) => outputsIn(variant, context)));
  const finders = others.map((other) => counterparts(outputs, other.outputs));
  const all = outputs.map(({ value }) => value);
  return outputs.map((output): ReleaseObject => {
    const template = templateOf(chart, output.template);
    const file = context.scope.found.has(template.path) ? context.scope.nameOf(template.path) : output.template;
    const printed = { chart, values, template, object: output.value, all };
    const doubts = { unknowns: trial.unknowns, variants: finders.map((find) => find(output)) };
    const events = textAt(valueAt(output.value, "metadata.annotations"), "helm.sh/hook")?.split(",");
    return {
      ...output,
      isTest: events?.every((event) => event.trim().startsWith("test")),
      sourceOf: (fieldPath, part) => fieldSourceOf(printed, doubts, file, fieldPath, part),
    };
  });
}

/** A release whose values the schema refuses still gives its objects, if its templates run. */
export async function renderRelease(release: DeployedRelease, context: RenderContext): Promise<ReleaseOutput> {
  const chart = await withDependencies(await loadChart(release.chart, context), release.config, context, release.root);
  const values = new ReleaseValues(release, await defaultsOf(chart, release.defaults));
  const installation = { ...release, chart, files: [], assignments: [], apiVersions: async () => release.apiVersions };
  const render: Render = (values, skipsSchema) => runHelm({ ...installation, values, skipsSchema }, context);
  const trial = await renderPastUnknowns(chart, values, render);
  const output: ReleaseOutput = {
    omissions: await omissionsOf(trial, chart, release, context),
    charts: [],
    knownValues: await knownValuesOf(chart, values),
    asksAbout: (apiVersion) => asksAbout(chart, [release.values, release.defaults], apiVersion),
  };
  if (trial.result.status !== "done") return output;

  const { outputs, unparsed } = await outputsIn(trial.result.output, context);
  const absenceOf = ({ template }: Output) => templateOf(chart, template).chart.absence;
  const absences = outputs.flatMap((each) => absenceOf(each) ?? []);
  const faults = unparsed.map((detail) => ({
    cause: "its chart prints YAML that does not parse",
    detail,
    remedy: "mend the chart",
    isFault: true,
  }));
  return {
    ...output,
    charts: [...new Set(outputs.map(({ template }) => templateOf(chart, template).chart.path))],
    objects: await objectsOf(
      outputs.filter((each) => !absenceOf(each)),
      trial,
      chart,
      values,
      context,
    ),
    omissions: [...output.omissions, ...absences.map(omissionOf), ...faults],
  };
}
