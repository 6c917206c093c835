/** Gives a chart the dependencies that its charts/ lacks, as `helm dependency build` would, but only in memory. */

import { join, resolve } from "node:path";
import { CHART_FILE } from "../../config/charts.ts";
import type { Config } from "../../config/config.ts";
import { childOf } from "../../document/node.ts";
import type { Omission } from "../../model/deployment.ts";
import type { RenderContext } from "../../render/plan.ts";
import { runProgram } from "../../system/run-program.ts";
import { orElse } from "../../util/errors.ts";
import { getOrSet } from "../../util/once.ts";
import { isWithin } from "../../util/paths.ts";
import { isUrl } from "../../util/url.ts";
import { listAt, type Settings, textAt } from "../../util/values.ts";
import { repositoryAround, typeOf } from "../../workspace/workspace.ts";
import {
  type Absence,
  type Chart,
  chartOf,
  filesInMemory,
  loadChart,
  REQUIREMENTS_FILE,
  withSubcharts,
} from "./chart.ts";
import { complaintIn, readingsBehind } from "./complaint.ts";
import { chartsInCheckout } from "./neighbours.ts";

const DEEPEST = 8;
const MOST = 500;
const NAMED = /^(?:@|alias:)(.*)/;

interface Search {
  config: Config;
  context: RenderContext;
  /** No `file://` leads out of this folder. */
  root?: string;
  /** These are the paths of the charts that led here. */
  above: string[];
  /** So many more dependencies may be added to the outermost chart. */
  allowance: { left: number };
}

interface Wanted {
  name: string;
  /** This is the locked version, or else what the chart asks for. */
  version: string;
  /** The chart takes any version with this major number. */
  major?: string;
  repository: string;
}

type Found = { path: string; root?: string; isFetched?: boolean } | { omission: Omission };

function fault(cause: string, remedy: string): Found {
  return { omission: { cause, remedy, isFault: true } };
}

function inFolder(chart: Chart, { repository }: Wanted, { context: { workspace }, root }: Search): Found {
  const path = workspace.realPath(resolve(chart.path, repository.slice("file://".length)));
  if (root !== undefined && !isWithin(root, path)) {
    const remedy = 'move it into the repository, or run "helm dependency build"';
    return { omission: { cause: "a dependency's folder lies outside the repository", remedy } };
  }
  if (typeOf(workspace, join(path, CHART_FILE)) === "file") return { path, root };
  return fault("a dependency's folder holds no chart", "correct its file:// path");
}

/** `@name` and `alias:name` stand for what `helm repo add` gave that name. Listing these needs no network. */
async function urlOf(repository: string, { cache }: RenderContext): Promise<string | undefined> {
  const name = NAMED.exec(repository)?.[1];
  if (name === undefined) return repository;
  const list = () => runProgram("helm", ["repo", "list", "--output=json"], { HELM_DEBUG: "false" });
  const result = await cache.outputOf("helm repo list", [], list);
  const repositories: unknown = result.status === "done" && orElse(() => JSON.parse(String(result.output)), []);
  return textAt(
    [repositories].flat().find((each) => childOf(each, "name") === name),
    "url",
  );
}

/** Mapping a folder waives the version. In the user's own checkout, a chart of another version may be a mere namesake. */
async function inCheckout(chart: Chart, { name, version, major }: Wanted, search: Search): Promise<Found | undefined> {
  const { config, context, above } = search;
  const root = repositoryAround(context.workspace, chart.path);
  if (root === undefined || (search.root !== undefined && !isWithin(search.root, root))) return undefined;
  const isMapped = [...config.repositories.values()].some((target) =>
    isWithin(root, context.workspace.realPath(target)),
  );
  const named = (await chartsInCheckout(root, context)).filter(
    (each) => each.name === name && !above.includes(each.folder),
  );
  const fitting = named.filter((each) => each.version === version || each.version.startsWith(`${major}.`));
  const [only, second] = fitting.length === 0 && isMapped && !isWithin(root, config.folder) ? named : fitting;
  return only && !second ? { path: only.folder, root } : undefined;
}

async function find(chart: Chart, wanted: Wanted, search: Search): Promise<Found> {
  const { name, version, repository } = wanted;
  const { config, context } = search;
  if (repository === "")
    return fault("charts/ lacks a dependency that names no repository", "put it there, or give its repository");
  if (repository.startsWith("file://")) return inFolder(chart, wanted, search);
  const url = await urlOf(repository, context);
  const unknown: Omission = {
    cause: "Helm's settings lack a dependency's repository",
    remedy: 'run "helm repo add", or write its URL',
  };
  const fetched = url
    ? await context.remote.fetch({ type: "chart", url, name, version }, config)
    : { omission: unknown };
  if ("omission" in fetched) return (!fetched.omission.isFault && (await inCheckout(chart, wanted, search))) || fetched;
  // A whole repository may be mapped to the folder of one of its charts.
  if (fetched.isMapped && (await loadChart(fetched.path, context)).name !== name) {
    const cause = "the folder that a dependency is mapped to holds another chart";
    return (await inCheckout(chart, wanted, search)) ?? { omission: { cause, remedy: 'correct "repositories"' } };
  }
  return {
    path: fetched.path,
    isFetched: !fetched.isMapped,
    root: fetched.isMapped ? repositoryAround(context.workspace, fetched.path) : fetched.path,
  };
}

/** The lock has an entry for each dependency, in their order. */
async function wantedBy(chart: Chart, dependency: Settings): Promise<Wanted> {
  const lock = (await chart.parse("Chart.lock")) ?? (await chart.parse("requirements.lock"));
  const isNamesake = (each: unknown): boolean => childOf(each, "name") === dependency.name;
  const locked = listAt(lock, "dependencies").filter(isNamesake)[
    chart.dependencies.filter(isNamesake).indexOf(dependency)
  ];
  const [written, repository] = [String(dependency.version ?? ""), textAt(dependency, "repository") ?? ""];
  const lockedUrl = textAt(locked, "repository") ?? "";
  // A lock that was not brought up to date with an exact version would give the chart that is being replaced.
  const isExact = /^v?\d+\.\d+\.\d+(?:[-+]\S*)?$/.test(written);
  return {
    name: String(dependency.name),
    version: isExact ? written : (textAt(locked, "version") ?? written),
    major: /^(?:\^([1-9]\d*)\b|(\d+)\.[x*])/.exec(written)?.slice(1).join(""),
    repository: NAMED.test(repository) && isUrl(lockedUrl) ? lockedUrl : repository,
  };
}

/** It prints one document, so Helm's output tells whether the dependency's condition and tags turn it on. */
async function standIn(parent: Chart, absence: Absence, context: RenderContext): Promise<Chart> {
  const files = { [CHART_FILE]: "apiVersion: v2\nversion: 0.0.0\n", "templates/absent.yaml": "isAbsent: true\n" };
  const bytes = new Map(Object.entries(files).map(([file, text]) => [file, Buffer.from(text)]));
  return { ...(await chartOf(join(parent.path, "charts", ".absent"), filesInMemory(bytes), context)), absence };
}

async function supplied(chart: Chart, dependency: Settings, search: Search): Promise<Chart> {
  const { context, above, allowance } = search;
  const wanted = await wantedBy(chart, dependency);
  const limits = `dependencies go past the limit of ${DEEPEST} levels or ${MOST} charts`;
  let found: Found =
    above.length > DEEPEST || allowance.left-- <= 0
      ? { omission: { cause: limits, remedy: 'run "helm dependency build"' } }
      : await find(chart, wanted, search);
  if ("path" in found && above.includes(found.path)) found = fault("a chart depends on itself", "break the cycle");
  if ("path" in found) {
    const { path, root, isFetched } = found;
    return { ...(await complete(await loadChart(path, context), { ...search, root })), isFetched };
  }
  const lister = chart.description.dependencies ? CHART_FILE : REQUIREMENTS_FILE;
  const detail = [`the dependency ${wanted.name}`, found.omission.detail].filter(Boolean).join(": ");
  const cause = found.omission.cause.replace(/^its chart\b/, "a dependency");
  const place = { file: chart.pathOf(lister), index: chart.dependencies.indexOf(dependency) };
  return standIn(chart, { ...found.omission, cause, detail, ...place }, context);
}

async function complete(chart: Chart, outer: Search): Promise<Chart> {
  if (chart.isPackaged) return chart;
  const search = { ...outer, above: [...outer.above, chart.path] };
  const lacking = chart.dependencies.filter(({ name }) => !chart.subcharts.some((each) => each.name === name));
  const own = await Promise.all(chart.subcharts.map((subchart) => complete(subchart, search)));
  // Helm renames a chart to its alias too. Doing it here keeps two versions of one chart apart.
  const added = await Promise.all(
    lacking.map(async (dependency) => {
      const name = String(dependency.alias ?? dependency.name);
      return { ...(await supplied(chart, dependency, search)), name, isAltered: true };
    }),
  );
  const dependencies = chart.dependencies.map((dependency) => {
    const subchart = added[lacking.indexOf(dependency)];
    if (!subchart) return dependency;
    // Helm would disregard the condition of a dependency whose version does not fit.
    return { ...dependency, name: subchart.name, alias: undefined, version: String(subchart.description.version) };
  });
  return { ...chart, subcharts: [...own, ...added], dependencies, isAltered: added.length > 0 };
}

const completed = new WeakMap<Chart, Map<Config, Map<string | undefined, Promise<Chart>>>>();

/** A dependency that cannot be had gets a stand-in with an `absence`. `root` is the source that holds the chart. */
export function withDependencies(chart: Chart, config: Config, context: RenderContext, root?: string): Promise<Chart> {
  const byRoot = getOrSet(
    getOrSet(completed, chart, () => new Map()),
    config,
    () => new Map(),
  );
  return getOrSet(byRoot, root, () => {
    const bound = root && isWithin(root, chart.path) ? root : repositoryAround(context.workspace, chart.path);
    return complete(chart, { config, context, root: bound, above: [], allowance: { left: MOST } });
  });
}

export function absencesIn(chart: Chart): Absence[] {
  return withSubcharts(chart).flatMap(({ absence }) => absence ?? []);
}

/** Gives those that a failure may be owed to: Helm lacks a named template, or a value that one of them would bring. */
export function absencesBehind(complaint: string, chart: Chart): Absence[] {
  if (/no template "|template "[^"]*" not defined/.test(complaint)) return absencesIn(chart);
  if (!/nil pointer|invalid value|missing propert|is required|execution error at/.test(complaint)) return [];
  const { own, around } = readingsBehind(complaint, chart);
  const words = [...[...own.paths, ...around.paths].flat(), ...complaintIn(complaint).cause.split(/[^\w-]+/)];
  const exported = withSubcharts(chart).flatMap(({ dependencies }) =>
    dependencies.filter((each) => each["import-values"]),
  );
  const mayBring = ({ name }: Chart): boolean => words.includes(name) || exported.some((each) => each.name === name);
  return withSubcharts(chart)
    .filter(mayBring)
    .flatMap(({ absence }) => absence ?? []);
}
