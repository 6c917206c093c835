/** Runs `helm template`, for a chart in the input and for a release alike. */

import { join } from "node:path";
import type { ValueSet } from "../../config/charts.ts";
import type { Config } from "../../config/config.ts";
import type { RenderContext } from "../../render/plan.ts";
import { type ProgramResult, runProgram } from "../../system/run-program.ts";
import { flatMapAsync } from "../../util/lists.ts";
import type { Settings } from "../../util/values.ts";
import { sharedCopy } from "../programs/shared-copies.ts";
import { runOnWorkspace, withoutFolder } from "../programs/workspace-copy.ts";
import { asksAboutVersions, FIRST_TEMPLATE, keepingLastVersions, withVersionSpeltOut } from "./capabilities.ts";
import { type Chart, filesIn, SCHEMA_FILE, templateNamed, VALUES_FILE, withSubcharts } from "./chart.ts";
import { copyChart, type Rewrite, writeInto, yamlOf } from "./copy.ts";
import { versionsInCrdsOf } from "./definitions.ts";
import { hasRemoteSchema, localSchemaOf } from "./local-schemas.ts";
import { builtInVersions, NEWEST_MINOR } from "./served.ts";

const COPY = ".chart";
const SOURCE_COMMENT = /^---\n# Source: (.*)\n/m;
/** Helm reads the versions as a line of CSV. */
const API_VERSION = /^[\w./-]+$/;

export interface Installation extends Pick<ValueSet, "files" | "assignments"> {
  /** It has all its dependencies, or something in their place. */
  chart: Chart;
  name: string;
  namespace: string;
  /** These are laid over the files. */
  values?: Settings;
  /** These replace the chart's values.yaml. */
  defaults?: Settings;
  /** Gives what the cluster serves, beyond what the settings and the chart itself tell. */
  apiVersions(): Promise<string[]>;
  /** The deployer runs `helm template` too, so the chart really sees the removed versions that this claims. */
  isOffline?: boolean;
  skipsCrds?: boolean;
  skipsSchema?: boolean;
  /** Helm may fetch what the chart's schema refers to. */
  fetchesSchemas?: boolean;
  config: Config;
}

export function targetMinor({ settings }: Config, { options }: RenderContext): number | undefined {
  const minor = /^v?1\.(\d+)/.exec(String(options.kubernetesVersion ?? settings.kubernetesVersion))?.[1];
  return minor === undefined ? undefined : Number(minor);
}

function argumentsFor(installation: Installation, versions: string[], context: RenderContext): string[] {
  const { namespace, assignments, skipsCrds, skipsSchema, config } = installation;
  return [
    "template",
    ...(skipsCrds ? [] : ["--include-crds"]),
    ...(skipsSchema ? ["--skip-schema-validation"] : []),
    // Without this, the user's kubeconfig would choose the namespace.
    `--namespace=${namespace}`,
    ...versions.map((version) => `--api-versions=${version}`),
    `--kube-version=1.${targetMinor(config, context) ?? NEWEST_MINOR}.0`,
    ...assignments.map((assignment) => `--set=${assignment}`),
  ];
}

function template(installation: Installation, versions: string[], context: RenderContext): Promise<ProgramResult> {
  const { chart, name, files, values, defaults } = installation;
  const charts = withSubcharts(chart);
  const hidesVersions = versions.length > 0 && !installation.isOffline;
  // Helm would fetch what a schema refers to.
  const trimsSchemas = !installation.skipsSchema && !installation.fetchesSchemas && hasRemoteSchema(chart);
  const needsCopy =
    hidesVersions || trimsSchemas || defaults !== undefined || charts.some((each) => each.isAltered || each.isFiltered);
  const rewrite: Rewrite = (owner, file, bytes) => {
    if (file === SCHEMA_FILE) return (trimsSchemas ? localSchemaOf(owner) : undefined) ?? bytes;
    return hidesVersions ? withVersionSpeltOut(bytes) : bytes;
  };
  const fill = (top: string): void => {
    const folder = join(top, COPY);
    copyChart(chart, folder, rewrite);
    if (hidesVersions) writeInto(folder, FIRST_TEMPLATE, keepingLastVersions(versions.length));
    if (defaults) writeInto(folder, VALUES_FILE, yamlOf(defaults));
  };
  const args = argumentsFor(installation, versions, context);
  const paths = charts.filter((each) => each === chart || !(each.isPackaged || each.absence)).map(({ path }) => path);
  const filtered = charts.flatMap((each) => (each.isFiltered ? filesIn(each) : []));
  const alterations = charts.map((each) => [each.path, each.name, each.isAltered && each.dependencies, !each.absence]);
  const copyKey = [paths, alterations, filtered, defaults, hidesVersions && versions.length, trimsSchemas];
  const key = [...copyKey, name, files, values, args];
  const repeatable = {
    program: "helm" as const,
    isDerived: values !== undefined || defaults !== undefined || installation.assignments.length > 0,
    // A packaged dependency may lie outside the chart's folder.
    paths: charts.flatMap(({ path, entry, absence }) => (entry === undefined && !absence ? path : [])),
  };
  const inputs = {
    paths: [...paths, ...files],
    litters: values !== undefined,
    repeatable: installation.fetchesSchemas && hasRemoteSchema(chart) ? undefined : repeatable,
  };
  return runOnWorkspace(context, key, inputs, async (pathOf, scratch = "", signal) => {
    const copy = needsCopy ? sharedCopy(context, copyKey, fill) : "";
    const folder = copy ? join(copy, COPY) : pathOf(chart.path);
    if (values) writeInto(scratch, ".values", yamlOf(values));
    const valueFiles = [...files.map(pathOf), ...(values ? [join(scratch, ".values")] : [])];
    // Helm reads this flag as a line of CSV.
    const given = valueFiles.map((file) => `--values="${file.replaceAll('"', '""')}"`);
    const result = await runProgram("helm", [...args, ...given, "--", name, folder], { HELM_DEBUG: "false" }, signal);
    return withoutFolder(result, copy);
  });
}

export async function runHelm(installation: Installation, context: RenderContext): Promise<ProgramResult> {
  const { chart, config, files, assignments, values, defaults, skipsCrds } = installation;
  const written = await flatMapAsync(files, async (file) => (await context.sources.read(file)).documents);
  if (!asksAboutVersions(chart, [written.map(({ value }) => value), assignments, values, defaults]))
    return template(installation, [], context);
  const builtIn =
    context.options.destination?.apiVersions ?? builtInVersions(targetMinor(config, context) ?? NEWEST_MINOR);
  // A server that has a kind has its group and version.
  const given = [...config.apiVersions, ...(await installation.apiVersions())].flatMap((version) => [
    version.replace(/\/[A-Z]\w*$/, ""),
    version,
  ]);
  const withCrdsOf = async (charts: Chart[]): Promise<ProgramResult> => {
    const own = await flatMapAsync(charts, (each) => versionsInCrdsOf(each, context));
    const versions = [...new Set([...builtIn, ...given, ...own])].filter((version) => API_VERSION.test(version));
    return template(installation, versions.sort(), context);
  };
  const result = await withCrdsOf(skipsCrds ? [] : withSubcharts(chart));
  if (skipsCrds || result.status !== "done") return result;
  // Only the output tells which subcharts are turned on. If all that have CRDs are, the cache answers.
  const printed = Array.from(bySource(result.output).keys(), (source) => templateNamed(chart, source));
  return withCrdsOf([...new Set([chart, ...printed.map((each) => each.chart)])]);
}

/** Gives what each template printed, by Helm's name for it. */
export function bySource(output: Buffer): Map<string, Buffer> {
  const [, ...pieces] = output.toString().split(SOURCE_COMMENT);
  const texts = new Map<string, string>();
  for (let at = 0; at < pieces.length; at += 2) {
    const source = pieces[at] as string;
    texts.set(source, `${texts.get(source) ?? ""}---\n${pieces[at + 1]}`);
  }
  return new Map([...texts].map(([source, text]) => [source, Buffer.from(text)]));
}
