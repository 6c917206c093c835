/** Chooses the value sets for `charts`, by trying those that the files' names suggest. */

import { basename, dirname, join } from "node:path";
import { CHART_FILE } from "../../config/charts.ts";
import { valueAtKeys } from "../../document/node.ts";
import type { Rendering } from "../../model/results.ts";
import type { Collected } from "../../pipeline/collect.ts";
import type { Judgement, Pipeline } from "../../pipeline/pipeline.ts";
import { keysOf } from "../../util/json-pointer.ts";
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

/** Says whether the defaults alone have errors, and all of these for a field that is left empty until an environment fills it. */
async function hasIncompleteDefaults(chart: string, { results }: Judgement, pipeline: Pipeline): Promise<boolean> {
  const { sources, workspace } = pipeline.renderContext([]);
  const isDefaults = ({ path, values }: Rendering): boolean =>
    values === undefined && workspace.realPath(path) === chart;
  const own = results.findings.filter(
    ({ severity, renderings }) => severity === "error" && renderings?.every(isDefaults),
  );
  for (const { input, path } of own) {
    const object = input && (await sources.parse(input.read())).documents[0]?.value;
    if (!object || (valueAtKeys(object, keysOf(path)) ?? "") !== "") return false;
  }
  return own.length > 0;
}

/** `run` had all of `tried`. */
export async function sortOut(
  tried: ChartEnvironments,
  run: Judgement,
  pipeline: Pipeline,
): Promise<{ kept: ChartEnvironments; failing: Environment[] }> {
  const [{ collected }, { workspace }] = [run, pipeline];
  const kept: ChartEnvironments = new Map();
  const failing: Environment[] = [];
  for (const [chart, all] of tried) {
    // One environment of another chart may be what deploys this one.
    if (collected.deployedCharts.has(chart)) continue;
    const paths = [chart, ...all.flatMap(({ files }) => files)];
    const hasFault = collected.unrendered.some(
      ({ unrendered: each }) =>
        each.isFault && isAsWritten(each) && paths.some((path) => isWithin(path, workspace.realPath(each.file))),
    );
    const rendered = renderingsOf(chart, collected, workspace).map(({ values = "" }) => values);
    const works = ({ name }: Environment): boolean => !hasFault || rendered.includes(name);
    const environments = all.filter((each) => each !== DEFAULTS && works(each));
    failing.push(...all.filter((each) => each !== DEFAULTS && !works(each)));
    // Beside a single file, the defaults are likely to be the other environment.
    const isLayer =
      !works(DEFAULTS) || (environments.length > 1 && (await hasIncompleteDefaults(chart, run, pipeline)));
    if (environments.length > 0) kept.set(chart, isLayer ? environments : [DEFAULTS, ...environments]);
  }
  return { kept, failing };
}
