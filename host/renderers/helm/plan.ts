/** Chooses the charts to render and their value sets, and keeps their templates from being read as they are. */

import { basename, dirname, join, relative, sep } from "node:path";
import { CHART_FILE } from "../../config/charts.ts";
import type { JobOutput, RenderContext, RenderPlan } from "../../render/plan.ts";
import { DEFAULT_VALUES } from "../../render/releases.ts";
import { isWithin } from "../../util/paths.ts";
import { type Chart, forgetCharts, loadChart, withSubcharts } from "./chart.ts";
import { versionsAtHand } from "./definitions.ts";
import { renderChart } from "./render.ts";

const BESIDE_TEMPLATES = "a template in a chart, checked only as far as the chart renders it";
const CHART_OWN =
  /^(?:Chart\.(?:yaml|lock)|requirements\.(?:yaml|lock)|values\.yaml|values\.schema\.json|charts\/[^/]*\.tgz)$/;

type ChartFileRole = "manifests" | "support" | "other";

/** Support is what has no output of its own, but can change that of any template. */
function roleOf(file: string, charts: Chart[]): ChartFileRole | undefined {
  const owner = charts.findLast(({ path }) => isWithin(path, file));
  if (!owner) return undefined;
  const inside = relative(owner.path, file).replaceAll(sep, "/");
  if (!/^(?:templates|crds)\//.test(inside)) return CHART_OWN.test(inside) ? "support" : "other";
  return basename(file).startsWith("_") || basename(file) === "NOTES.txt" ? "support" : "manifests";
}

/** A subchart is rendered through its parent, which gives it values, unless its folder is all that the user gave. */
function isRenderedByParent(folder: string, folders: Set<string>, { scope, workspace }: RenderContext): boolean {
  const parent = dirname(dirname(folder));
  if (basename(dirname(folder)) !== "charts" || !folders.has(parent)) return false;
  return (
    scope.found.has(workspace.realPath(join(parent, CHART_FILE))) ||
    scope.found.get(workspace.realPath(join(folder, CHART_FILE)))?.isNamed !== false
  );
}

/** `separate` holds the folders of subcharts that are checked without this chart. */
async function planChart(
  chart: Chart,
  all: Chart[],
  separate: string[],
  plan: RenderPlan,
  context: RenderContext,
): Promise<void> {
  const { scope } = context;
  const charts = withSubcharts(chart);
  const label = scope.nameOf(chart.path);
  const releases = await context.releasesOf(chart.path);
  const valueFiles = releases.flatMap(({ values }) => values.files);
  const support: string[] = [];
  let isWhole = false;
  let isNeeded = false;
  let isContext = true;
  for (const [file, { isNamed }] of scope.found) {
    const role = valueFiles.includes(file) ? "support" : roleOf(file, charts);
    if (role === undefined || separate.some((folder) => isWithin(folder, file))) continue;
    if (role === "other") {
      plan.possibleTemplates.set(file, BESIDE_TEMPLATES);
      continue;
    }
    const shapesAll = role === "support" && (isNamed || basename(file) === CHART_FILE);
    isNeeded ||= shapesAll || role === "manifests";
    if (scope.isAsked(file)) {
      if (role === "support") support.push(file);
      isWhole ||= shapesAll;
      isContext = false;
    }
    const reason =
      role === "support"
        ? `part of the chart ${label}, which was not rendered`
        : `the chart ${label} rendered no object from it`;
    plan.withheld.set(file, chart.isLibrary ? "part of a library chart, which renders nothing by itself" : reason);
  }
  if (!isNeeded || chart.isLibrary) return;
  for (const { config, values } of releases) {
    const isAsked = (file: string): boolean => (isWhole ? !scope.isExcluded(file, config) : scope.isAsked(file));
    const apiVersions = (): Promise<string[]> => versionsAtHand(chart, all, config, context);
    const run = async (): Promise<JobOutput> => {
      // It may have been edited since it was planned.
      const current = await loadChart(chart.path, context);
      const output = await renderChart({ chart: current, values, config, isAsked, apiVersions }, context);
      const hasFailed = output.errors.length > 0 || output.unrendered?.some(({ isPartial }) => !isPartial);
      return hasFailed ? output : { ...output, used: [...output.used, ...support] };
    };
    const key = JSON.stringify(["helm", chart.path, config.folder, values.name]);
    // Values that the user gives are checked even where a release gives others.
    const isReplacedBy = (isDeployed: (file: string) => boolean): boolean =>
      values === DEFAULT_VALUES && isDeployed(join(chart.path, CHART_FILE));
    const asWritten = { folder: chart.path, reads: [], valuesFiles: values.files, isReplacedBy };
    plan.jobs.push({
      key,
      label: values.name ? `${label} (${values.name})` : label,
      config,
      isContext,
      asWritten,
      run,
    });
  }
}

/** A manifest may happen to lie in a file of that name. */
async function isChart(folder: string, { scope, sources, configs }: RenderContext): Promise<boolean> {
  const file = join(folder, CHART_FILE);
  if (scope.isExcluded(file, await configs.inFolder(folder))) return false;
  return (await sources.read(file)).documents[0]?.get("kind").value === undefined;
}

/** Has the charts read anew. It gives false if one of the edited files says what is rendered, or what others are told. */
export function reloadCharts(edited: string[], context: RenderContext): boolean {
  forgetCharts(context);
  return !edited.some((file) => /[\\/](?:(?:Chart|requirements)\.\w+|\.helmignore|crds[\\/].*)$/.test(file));
}

export async function planCharts(markers: string[], plan: RenderPlan, context: RenderContext): Promise<void> {
  const { scope, workspace, configs } = context;
  const listed = configs.all.flatMap(({ charts }) => [...charts]);
  // A values file may lie far from its chart.
  const valued = listed.filter(([, sets]) =>
    sets.some(({ files }) => files.some((file) => scope.found.get(file)?.isNamed)),
  );
  const marked = markers.map((marker) => workspace.realPath(dirname(marker)));
  const folders = new Set<string>();
  for (const folder of [...marked, ...valued.map(([chart]) => chart)])
    if (await isChart(folder, context)) folders.add(folder);
  const outermost = [...folders].filter((folder) => !isRenderedByParent(folder, folders, context));
  const all = await Promise.all(outermost.map((folder) => loadChart(folder, context)));
  for (const folder of [...folders].sort()) {
    if (!outermost.includes(folder) && !listed.some(([chart]) => chart === folder)) continue;
    const separate = outermost.filter((other) => other !== folder && isWithin(folder, other));
    await planChart(await loadChart(folder, context), all, separate, plan, context);
  }
}
