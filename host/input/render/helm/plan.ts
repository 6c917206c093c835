/** Chooses the charts to render and their value sets, and keeps their templates from being read as they are. */
import { basename, dirname, join, relative, sep } from "node:path";
import { CHART_FILE, type ValueSet } from "../../../config/charts.ts";
import type { Context, Plan, Product } from "../plan.ts";
import { isWithin, realPath, type Scope } from "../scope.ts";
import { type Chart, loadChart, withSubcharts } from "./chart.ts";
import { renderChart } from "./render.ts";

const DEFAULT_VALUES: ValueSet = { files: [], assignments: [] };
const CHART_OWN =
  /^(?:Chart\.(?:yaml|lock)|requirements\.(?:yaml|lock)|values\.yaml|values\.schema\.json|charts\/[^/]*\.tgz)$/;

type Role = "manifests" | "support" | "other";

/** Support is what has no output of its own, but can change that of any template. */
function roleOf(file: string, charts: Chart[]): Role | undefined {
  const owner = charts.findLast(({ path }) => isWithin(path, file));
  if (!owner) return undefined;
  const inside = relative(owner.path, file).replaceAll(sep, "/");
  if (!/^(?:templates|crds)\//.test(inside)) return CHART_OWN.test(inside) ? "support" : "other";
  return basename(file).startsWith("_") || basename(file) === "NOTES.txt" ? "support" : "manifests";
}

/** A subchart is rendered through its parent, which gives it values, unless its folder is all that the user gave. */
function isRenderedByParent(folder: string, folders: Set<string>, scope: Scope): boolean {
  const parent = dirname(dirname(folder));
  if (basename(dirname(folder)) !== "charts" || !folders.has(parent)) return false;
  return (
    scope.found.has(realPath(join(parent, CHART_FILE))) ||
    scope.found.get(realPath(join(folder, CHART_FILE)))?.isNamed !== false
  );
}

/** `separate` holds the folders of subcharts that are checked without this chart. */
function planChart(chart: Chart, separate: string[], plan: Plan, context: Context): void {
  const { scope, options } = context;
  const charts = withSubcharts(chart);
  const label = scope.nameOf(chart.path);
  const sets = options.flagValues ? [options.flagValues] : (options.charts.get(chart.path) ?? [DEFAULT_VALUES]);
  const valueFiles = sets.flatMap(({ files }) => files);
  const support: string[] = [];
  let isWhole = false;
  let isNeeded = false;
  for (const [file, { isNamed }] of scope.found) {
    const role = valueFiles.includes(file) ? "support" : roleOf(file, charts);
    if (role === undefined || separate.some((folder) => isWithin(folder, file))) continue;
    if (role === "other") {
      plan.besideTemplates.add(file);
      continue;
    }
    if (role === "support") support.push(file);
    isWhole ||= role === "support" && (isNamed || basename(file) === CHART_FILE);
    isNeeded ||= isWhole || role === "manifests";
    const reason =
      role === "support"
        ? `part of the chart ${label}, which was not rendered`
        : `the chart ${label} rendered no object from it`;
    plan.withheld.set(file, chart.isLibrary ? "part of a library chart, which renders nothing by itself" : reason);
  }
  if (!isNeeded || chart.isLibrary) return;
  const isAsked = (file: string): boolean => (isWhole ? !scope.isExcluded(file) : scope.found.has(file));
  for (const values of sets) {
    const run = async (): Promise<Product> => {
      const product = await renderChart(chart, values, isAsked, context);
      return product.errors.length > 0 ? product : { ...product, used: [...product.used, ...support] };
    };
    plan.jobs.push({ label: values.name ? `${label} (${values.name})` : label, run });
  }
}

/** A manifest may happen to lie in a file of that name. */
async function isChart(folder: string, { scope, sources }: Context): Promise<boolean> {
  const file = join(folder, CHART_FILE);
  return !scope.isExcluded(file) && (await sources.read(file)).documents[0]?.get("kind").value === undefined;
}

export async function planCharts(markers: string[], plan: Plan, context: Context): Promise<void> {
  const { scope, sources, options } = context;
  // A values file may lie far from its chart.
  const valued = [...options.charts].filter(([, sets]) =>
    sets.some(({ files }) => files.some((file) => scope.found.get(file)?.isNamed)),
  );
  const folders = new Set<string>();
  for (const folder of [...markers.map((marker) => realPath(dirname(marker))), ...valued.map(([listed]) => listed)]) {
    if (await isChart(folder, context)) folders.add(folder);
  }
  const outermost = [...folders].filter((folder) => !isRenderedByParent(folder, folders, scope));
  for (const folder of [...folders].sort()) {
    if (!outermost.includes(folder) && !options.charts.has(folder)) continue;
    const separate = outermost.filter((other) => other !== folder && isWithin(folder, other));
    planChart(await loadChart(folder, sources), separate, plan, context);
  }
}
