/** Chooses the value sets for `charts`, by trying those that the files' names suggest. */

import { basename, dirname, join } from "node:path";
import { CHART_FILE } from "../../config/charts.ts";
import type { Collected } from "../../pipeline/collect.ts";
import type { Pipeline } from "../../pipeline/pipeline.ts";
import { isWithin } from "../../util/paths.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isAsWritten } from "./acceptances.ts";
import { type Environment, environmentsOf, installableAmong } from "./environments.ts";

/** This stands for a chart's default values. */
export const DEFAULTS: Environment = { name: "", files: [] };

/** The keys are the real paths of the charts' folders. */
export type ChartEnvironments = Map<string, Environment[]>;

function renderingsOf(chart: string, { sets }: Collected, workspace: Workspace) {
  const all = new Set(sets.flat().flatMap(({ rendered }) => (rendered?.by.tool === "helm" ? [rendered.by] : [])));
  return [...all].filter(({ path }) => workspace.realPath(path) === chart);
}

/** A chart that is deployed gets its values from its deployer, and one below other settings gets them from those. */
export async function candidatesIn(collected: Collected, pipeline: Pipeline): Promise<ChartEnvironments> {
  const { workspace, configs } = pipeline;
  const { sources } = pipeline.renderContext([]);
  const files = collected.found.map((file) => join(workspace.realPath(dirname(file)), basename(file))).sort();
  const charts = files.filter((file) => basename(file) === CHART_FILE).map(dirname);
  const candidates: ChartEnvironments = new Map();
  for (const chart of await installableAmong(charts, sources)) {
    const environments = await environmentsOf(chart, charts, files, sources);
    if (environments.length === 0 || collected.deployedCharts.has(chart)) continue;
    const isOwn = (await configs.inFolder(chart)).folder === collected.config.folder;
    if (isOwn) candidates.set(chart, [DEFAULTS, ...environments]);
  }
  return candidates;
}

/** `collected` is what a run with all of `tried` gave. */
export function sortOut(
  tried: ChartEnvironments,
  collected: Collected,
  workspace: Workspace,
): { kept: ChartEnvironments; failing: Environment[] } {
  const kept: ChartEnvironments = new Map();
  const failing: Environment[] = [];
  for (const [chart, environments] of tried) {
    // One environment of another chart may be what deploys this one.
    if (collected.deployedCharts.has(chart)) continue;
    const paths = [chart, ...environments.flatMap(({ files }) => files)];
    const hasFault = collected.unrendered.some(
      ({ unrendered: each }) =>
        each.isFault && isAsWritten(each) && paths.some((path) => isWithin(path, workspace.realPath(each.file))),
    );
    const rendered = renderingsOf(chart, collected, workspace).map(({ values = "" }) => values);
    const working = environments.filter(({ name }) => !hasFault || rendered.includes(name));
    failing.push(...environments.filter((each) => each !== DEFAULTS && !working.includes(each)));
    if (working.some((each) => each !== DEFAULTS)) kept.set(chart, working);
  }
  return { kept, failing };
}
