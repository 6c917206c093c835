/** Renders one chart with one value set, into a set whose findings name their templates. */

import { join } from "node:path";
import { CHART_FILE, type ValueSet } from "../../config/charts.ts";
import type { Config } from "../../config/config.ts";
import { childOf } from "../../document/node.ts";
import type { Rendered } from "../../model/input.ts";
import type { Origin } from "../../model/origin.ts";
import type { ObjectName } from "../../model/records.ts";
import type { Rendering, SourceLocation } from "../../model/results.ts";
import { fieldPathOf, follow, isObjectNamed, objectsIn, type PathStep, sourceKeyOf } from "../../render/field-path.ts";
import { framedLocationOf } from "../../render/location.ts";
import { failed, type JobOutput, type RenderContext, type RenderOptions } from "../../render/plan.ts";
import type { ProgramResult } from "../../system/run-program.ts";
import { groupedBy } from "../../util/lists.ts";
import { once } from "../../util/once.ts";
import { type Settings, valueAt } from "../../util/values.ts";
import { type Absence, type Chart, isInCrdsFolder, type Template, templateNamed } from "./chart.ts";
import { absencesBehind, absencesIn, withDependencies } from "./dependencies.ts";
import { type Failure, failureOf, HELM_FAILS, NO_HELM } from "./failure.ts";
import { locate } from "./locate.ts";
import { type OutlineNode, outlineOf } from "./outline.ts";
import { bySource, type Installation, runHelm } from "./run.ts";

/** Baselines hold the names that this gives. */
const DEFAULT_RELEASE = "release-name";
const SHORTEST_RELEASE = "r";

export interface Release {
  chart: Chart;
  values: ValueSet;
  config: Config;
  isAsked(file: string): boolean;
  /** Gives the API versions of the CRDs at hand. */
  apiVersions(): Promise<string[]>;
}

type FieldLocator = (object: unknown, name: ObjectName, fieldPath: PathStep[], wantsExcerpt: boolean) => SourceLocation;

function installationOf(
  { chart, values, config, apiVersions }: Release,
  { destination, allowsRemote }: RenderOptions,
): Installation {
  return {
    chart,
    name: values.release ?? DEFAULT_RELEASE,
    namespace: values.namespace ?? destination?.namespace ?? "default",
    files: values.files,
    assignments: values.assignments,
    apiVersions,
    fetchesSchemas: allowsRemote,
    config,
  };
}

/** A template with no action is plain YAML, and gets a code frame. The secrets of any other cannot be told. */
async function locatorFor(template: Template, { scope, sources }: RenderContext): Promise<FieldLocator> {
  const file = scope.nameOf(template.path);
  const text = template.read()?.toString() ?? "";
  const objects = text.includes("{{") ? [] : (await sources.read(template.path)).documents.flatMap(objectsIn);
  let outline: OutlineNode[] | undefined;
  return (object, name, fieldPath, wantsExcerpt) => {
    const [written, namesake] = objects.filter(({ value }) => isObjectNamed(value, name));
    if (written && !namesake) {
      const { node, depth } = follow(written, fieldPath);
      return framedLocationOf({ node, isKey: depth < fieldPath.length, form: "object" }, sources, wantsExcerpt);
    }
    outline ??= outlineOf(text);
    return { file, ...locate(outline, object, fieldPath) };
  };
}

async function placeOf({ file, index, ...omission }: Absence, { scope, sources }: RenderContext): Promise<Failure> {
  const node = (await sources.read(file)).documents[0]?.get("dependencies").get(index);
  const { line, column } = node ? framedLocationOf({ node, isKey: false, form: "object" }, sources, false) : {};
  return { ...omission, file: scope.nameOf(file), line, column };
}

async function failuresOf(release: Release, result: ProgramResult, context: RenderContext): Promise<Failure[]> {
  const { chart } = release;
  if (result.status !== "failed") return [{ ...NO_HELM, file: context.scope.nameOf(join(chart.path, CHART_FILE)) }];
  const absences = absencesBehind(result.complaint, chart);
  if (absences.length > 0) return Promise.all(absences.map((absence) => placeOf(absence, context)));
  return [await failureOf(release, result.complaint, context)];
}

async function renderAsNamed(written: Release, context: RenderContext): Promise<JobOutput> {
  const { values, config, isAsked } = written;
  const { scope, sources } = context;
  const chart = await withDependencies(written.chart, config, context);
  const installation = installationOf({ ...written, chart }, context.options);
  const result = await runHelm(installation, context);
  const object = { apiVersion: "", kind: "Chart", namespace: values.namespace ?? "", name: chart.name };
  // Only a value set's own namespace says where its objects go.
  const unseen = [{ namespace: values.namespace, isFromChart: true }];
  if (result.status !== "done") {
    const failures = await failuresOf({ ...written, chart }, result, context);
    return { ...failed(), unrendered: failures.map((failure) => ({ ...failure, object })), unseen };
  }

  const by: Rendering = { tool: "helm", path: scope.nameOf(chart.path), values: values.name };
  const release = values.release ?? DEFAULT_RELEASE;
  const output: JobOutput = { set: [], errors: [], used: [] };
  const lacking = new Set<Absence>();
  const all: Settings[] = [];
  const locateValue = context.options.tracesValues
    ? await (await import("./given-values.ts")).valueLocatorFor(installation, values, context)
    : undefined;
  for (const [source, bytes] of bySource(result.output)) {
    const template = templateNamed(chart, source);
    if (template.chart.absence) {
      lacking.add(template.chart.absence);
      continue;
    }
    const file = scope.nameOf(template.path);
    const isWanted = isAsked(template.path);
    const locateField = await locatorFor(template, context);
    const { documents, fault } = await sources.parse(bytes);
    const complain = (message: string): unknown =>
      isWanted && output.errors.push({ file, message: `once rendered, ${message}` });
    if (fault) complain(fault.message);
    if (isWanted && documents.length > 0) output.used.push(template.path);

    for (const { value, span } of documents) {
      if (!childOf(value, "kind") && !childOf(value, "apiVersion")) {
        complain("it has a document with no apiVersion and no kind");
        continue;
      }
      all.push(value as Settings);
      const identify = (object: unknown): string => {
        const name = String(valueAt(object, "metadata.name")).replace(release, "");
        return JSON.stringify([chart.path, source, childOf(object, "kind"), name]);
      };
      const trace: Origin["trace"] = (finding, wantsExcerpt) => {
        const name = finding.object;
        const items = childOf(value, "items");
        const object = (Array.isArray(items) && items.find((item) => isObjectNamed(item, name))) || value;
        const fieldPath = fieldPathOf(object, finding.path);
        const sourceKey = sourceKeyOf(identify(object), finding, fieldPath, [release, `"${name.namespace}"`]);
        const given = locateValue?.({ template, object, all }, fieldPath, finding.imagePart);
        return { ...locateField(object, name, fieldPath, wantsExcerpt), sourceKey, givenAt: given && [given] };
      };
      const rendered = { by, identity: identify(value), origin: { trace }, isTemplated: true };
      const read = (): Buffer => bytes.subarray(span.start, span.end);
      output.set.push({
        file,
        read,
        isExpected: true,
        isContext: !isWanted,
        rendered,
        delivery: { isFromChart: true, isChartCrd: isInCrdsFolder(source) },
      });
    }
  }
  const unrendered = await Promise.all(
    absencesIn(chart).map(async (absence) => {
      const isTurnedOff = !lacking.has(absence);
      return { ...(await placeOf(absence, context)), object, isPartial: true, isTurnedOff };
    }),
  );
  return { ...output, unrendered, unseen: lacking.size > 0 ? unseen : [] };
}

/** Where nothing names the release, a second rendering tells what is owed to the placeholder. */
export async function renderChart(release: Release, context: RenderContext): Promise<JobOutput> {
  const output = await renderAsNamed(release, context);
  if (release.values.release !== undefined) return output;
  const values = { ...release.values, release: SHORTEST_RELEASE };
  const short = once(() => renderAsNamed({ ...release, values }, context));
  const fails = ({ unrendered = [] }: JobOutput): boolean => unrendered.some(({ cause }) => cause === HELM_FAILS);
  // A chart may itself refuse a name that is too long.
  if (fails(output)) return fails(await short()) ? output : short();
  const twins = once(async () => groupedBy((await short()).set, ({ file }) => file));
  for (const [file, inputs] of groupedBy(output.set, ({ file }) => file)) {
    for (const [index, { rendered }] of inputs.entries()) {
      (rendered as Rendered).withShortName = async () => {
        const alike = (await twins()).get(file);
        return alike?.length === inputs.length ? alike[index] : undefined;
      };
    }
  }
  return output;
}
