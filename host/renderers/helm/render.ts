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
import { type ProgramResult, runProgram } from "../programs/run.ts";
import { runOnWorkspace } from "../programs/workspace-copy.ts";
import { type Chart, type Template, templateNamed } from "./chart.ts";
import { failureOf } from "./failure.ts";
import { hasRemoteSchema, withLocalSchemas } from "./local-schemas.ts";
import { locate } from "./locate.ts";
import { type OutlineNode, outlineOf } from "./outline.ts";

const MISSING = 'helm is not on PATH; install it, or list the chart under "exclude"';
const DEFAULT_RELEASE = "release-name";
const SOURCE_COMMENT = /^---\n# Source: (.*)\n/m;

export interface Release {
  chart: Chart;
  values: ValueSet;
  config: Config;
  isAsked(file: string): boolean;
}

type FieldLocator = (object: unknown, name: ObjectName, fieldPath: PathStep[], wantsExcerpt: boolean) => SourceLocation;

function argumentsFor({ values, config }: Release, { kubernetesVersion, destination }: RenderOptions): string[] {
  const version = /^v?(1\.\d+)/.exec(String(kubernetesVersion ?? config.settings.kubernetesVersion))?.[1];
  return [
    "template",
    "--include-crds",
    // Without this, the user's kubeconfig would choose the namespace.
    `--namespace=${values.namespace ?? destination?.namespace ?? "default"}`,
    ...(destination?.apiVersions ?? []).map((version) => `--api-versions=${version}`),
    ...(version ? [`--kube-version=${version}.0`] : []),
    ...values.assignments.map((assignment) => `--set=${assignment}`),
  ];
}

function runHelm(release: Release, context: RenderContext): Promise<ProgramResult> {
  const { chart, values } = release;
  const args = argumentsFor(release, context.options);
  const inputs = { paths: [chart.path, ...values.files] };
  return runOnWorkspace(context, [chart.path, values, args], inputs, async (pathOf) => {
    // Helm reads this flag as a line of CSV.
    const files = values.files.map((file) => `--values="${pathOf(file).replaceAll('"', '""')}"`);
    const name = values.release ?? DEFAULT_RELEASE;
    const template = (folder: string, ...flags: string[]): Promise<ProgramResult> =>
      runProgram("helm", [...args, ...files, ...flags, "--", name, folder], { HELM_DEBUG: "false" });
    if (context.options.allowsRemote || !hasRemoteSchema(chart)) return template(pathOf(chart.path));
    // Helm would fetch what a schema refers to, so the values are validated in a run of their own.
    const rendered = await template(pathOf(chart.path), "--skip-schema-validation");
    if (rendered.status !== "done") return rendered;
    const validated = await withLocalSchemas(chart, template);
    return validated.status === "done" ? rendered : validated;
  });
}

/** Gives what each template printed, by Helm's name for it. */
function bySource(output: Buffer): Map<string, Buffer> {
  const [, ...pieces] = output.toString().split(SOURCE_COMMENT);
  const texts = new Map<string, string>();
  for (let at = 0; at < pieces.length; at += 2) {
    const source = pieces[at] as string;
    texts.set(source, `${texts.get(source) ?? ""}---\n${pieces[at + 1]}`);
  }
  return new Map([...texts].map(([source, text]) => [source, Buffer.from(text)]));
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
  const result = await runHelm(given, context);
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
      output.set.push({ file, read, isExpected: true, isContext: !isWanted, rendered });
    }
  }
  return output;
}
