/** Renders one chart with one value set, into a set whose findings name their templates. */
import { join } from "node:path";
import type { Place, Rendering } from "../../../check/results.ts";
import { CHART_FILE, type ValueSet } from "../../../config/charts.ts";
import type { ObjectName } from "../../../runtime/checker.ts";
import type { RenderChoices } from "../../gather.ts";
import type { Rendered } from "../../inputs.ts";
import { framedPlaceOf } from "../place.ts";
import { type Context, failed, type Product } from "../plan.ts";
import { type Outcome, runProgram } from "../program.ts";
import { childOf } from "../spot.ts";
import { faultOf, follow, isObjectNamed, objectsIn, type Step, trailOf } from "../trail.ts";
import { type Chart, type Template, templateNamed } from "./chart.ts";
import { failureOf } from "./failure.ts";
import { hasRemoteSchema, withLocalSchemas } from "./local-schemas.ts";
import { locate } from "./locate.ts";
import { type Heading, outlineOf } from "./outline.ts";

const MISSING = 'helm is not on PATH; install it, or list the chart under "exclude"';
const DEFAULT_RELEASE = "release-name";
const SOURCE_COMMENT = /^---\n# Source: (.*)\n/m;

type Placer = (object: unknown, name: ObjectName, trail: Step[], wantsExcerpt: boolean) => Place;

function helmTemplate(folder: string, values: ValueSet, choices: RenderChoices, ...flags: string[]): Promise<Outcome> {
  const { kubernetesVersion, destination } = choices;
  const args = [
    "template",
    "--include-crds",
    // Or else the user's kubeconfig would choose it.
    `--namespace=${values.namespace ?? destination?.namespace ?? "default"}`,
    ...(destination?.apiVersions ?? []).map((version) => `--api-versions=${version}`),
    ...(kubernetesVersion ? [`--kube-version=${kubernetesVersion}.0`] : []),
    ...flags,
    // Helm reads this flag as a line of CSV.
    ...values.files.map((file) => `--values="${file.replaceAll('"', '""')}"`),
    ...values.assignments.map((assignment) => `--set=${assignment}`),
    "--",
    values.release ?? DEFAULT_RELEASE,
    folder,
  ];
  return runProgram("helm", args, { HELM_DEBUG: "false" });
}

/** Helm would fetch what a schema refers to, so without `--allow-remote` the values are validated in a run of their own. */
async function runHelm(chart: Chart, values: ValueSet, choices: RenderChoices): Promise<Outcome> {
  if (choices.allowsRemote || !hasRemoteSchema(chart)) return helmTemplate(chart.path, values, choices);
  const rendered = await helmTemplate(chart.path, values, choices, "--skip-schema-validation");
  if (rendered.status !== "done") return rendered;
  const validated = await withLocalSchemas(chart, (folder) => helmTemplate(folder, values, choices));
  return validated.status === "done" ? rendered : validated;
}

/** What each template printed, by Helm's name for it. */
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
async function placerFor(template: Template, { scope, sources }: Context): Promise<Placer> {
  const file = scope.nameOf(template.path);
  const text = template.read()?.toString() ?? "";
  const objects = text.includes("{{") ? [] : (await sources.read(template.path)).documents.flatMap(objectsIn);
  let outline: Heading[] | undefined;
  return (object, name, trail, wantsExcerpt) => {
    const [written, namesake] = objects.filter(({ value }) => isObjectNamed(value, name));
    if (written && !namesake) {
      const { spot, depth } = follow(written, trail);
      return framedPlaceOf({ spot, isKey: depth < trail.length, form: "object" }, sources, wantsExcerpt);
    }
    outline ??= outlineOf(text);
    return { file, ...locate(outline, object, trail) };
  };
}

export async function renderChart(
  chart: Chart,
  values: ValueSet,
  isAsked: (file: string) => boolean,
  context: Context,
): Promise<Product> {
  const { options, scope, sources } = context;
  const outcome = await runHelm(chart, values, options);
  if (outcome.status === "missing")
    return failed({ file: scope.nameOf(join(chart.path, CHART_FILE)), message: MISSING });
  if (outcome.status === "failed") return failed(await failureOf(chart, values, outcome.complaint, context));

  const by: Rendering = { tool: "helm", path: scope.nameOf(chart.path), values: values.name };
  const release = values.release ?? DEFAULT_RELEASE;
  const product: Product = { set: [], errors: [], used: [] };
  for (const [source, bytes] of bySource(outcome.output)) {
    const template = templateNamed(chart, source);
    const file = scope.nameOf(template.path);
    const isWanted = isAsked(template.path);
    const place = await placerFor(template, context);
    const { documents, fault } = await sources.parse(bytes);
    const complain = (message: string): unknown =>
      isWanted && product.errors.push({ file, message: `once rendered, ${message}` });
    if (fault) complain(fault.message);
    if (isWanted && documents.length > 0) product.used.push(template.path);

    for (const { value, span } of documents) {
      if (!childOf(value, "kind") && !childOf(value, "apiVersion")) {
        complain("it has a document with no apiVersion and no kind");
        continue;
      }
      const identify = (object: unknown): string => {
        const name = String(childOf(childOf(object, "metadata"), "name")).replace(release, "");
        return JSON.stringify([chart.path, source, childOf(object, "kind"), name]);
      };
      const trace: Rendered["trace"] = (name, finding, wantsExcerpt) => {
        if (!isWanted) return undefined;
        const items = childOf(value, "items");
        const object = (Array.isArray(items) && items.find((item) => isObjectNamed(item, name))) || value;
        const trail = trailOf(object, finding.path);
        const given = [release, `"${name.namespace}"`];
        return { ...place(object, name, trail, wantsExcerpt), fault: faultOf(identify(object), finding, trail, given) };
      };
      const rendered = { by, identity: isWanted ? identify(value) : undefined, trace };
      product.set.push({ file, read: () => bytes.subarray(span.start, span.end), isExpected: true, rendered });
    }
  }
  return product;
}
