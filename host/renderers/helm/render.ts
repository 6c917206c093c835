/** Renders one chart with one value set, into a set whose findings name their templates. */

import { join } from "node:path";
import { CHART_FILE, type ValueSet } from "../../config/charts.ts";
import type { Config } from "../../config/config.ts";
import { childOf } from "../../document/node.ts";
import type { Origin } from "../../model/origin.ts";
import type { ObjectName } from "../../model/records.ts";
import type { Rendering, SourceLocation } from "../../model/results.ts";
import { fieldPathOf, follow, isObjectNamed, objectsIn, type PathStep, sourceKeyOf } from "../../render/field-path.ts";
import { framedLocationOf } from "../../render/location.ts";
import { failed, type JobOutput, type RenderContext, type RenderOptions } from "../../render/plan.ts";
import { valueAt } from "../../util/values.ts";
import { type Chart, type Template, templateNamed } from "./chart.ts";
import { failureOf } from "./failure.ts";
import { locate } from "./locate.ts";
import { type OutlineNode, outlineOf } from "./outline.ts";
import { bySource, type Installation, runHelm } from "./run.ts";

const MISSING = 'helm is not on PATH; install it, or list the chart under "exclude"';
const DEFAULT_RELEASE = "release-name";

export interface Release {
  chart: Chart;
  values: ValueSet;
  config: Config;
  isAsked(file: string): boolean;
}

type FieldLocator = (object: unknown, name: ObjectName, fieldPath: PathStep[], wantsExcerpt: boolean) => SourceLocation;

function installationOf(
  { chart, values, config }: Release,
  { destination, allowsRemote }: RenderOptions,
): Installation {
  return {
    chart,
    name: values.release ?? DEFAULT_RELEASE,
    namespace: values.namespace ?? destination?.namespace ?? "default",
    files: values.files,
    assignments: values.assignments,
    apiVersions: [...(destination?.apiVersions ?? []), ...config.apiVersions],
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

export async function renderChart(given: Release, context: RenderContext): Promise<JobOutput> {
  const { chart, values, isAsked } = given;
  const { scope, sources } = context;
  const result = await runHelm(installationOf(given, context.options), context);
  if (result.status === "missing")
    return failed({ file: scope.nameOf(join(chart.path, CHART_FILE)), message: MISSING });
  if (result.status === "failed") return failed(await failureOf(chart, values, result.complaint, context));

  const by: Rendering = { tool: "helm", path: scope.nameOf(chart.path), values: values.name };
  const release = values.release ?? DEFAULT_RELEASE;
  const output: JobOutput = { set: [], errors: [], used: [] };
  for (const [source, bytes] of bySource(result.output)) {
    const template = templateNamed(chart, source);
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
        return { ...locateField(object, name, fieldPath, wantsExcerpt), sourceKey };
      };
      const rendered = { by, identity: identify(value), origin: { trace }, isTemplated: true };
      const read = (): Buffer => bytes.subarray(span.start, span.end);
      output.set.push({
        file,
        read,
        isExpected: true,
        isContext: !isWanted,
        rendered,
        delivery: { isFromChart: true },
      });
    }
  }
  return output;
}
