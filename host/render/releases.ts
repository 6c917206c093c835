import type { ValueSet } from "../config/charts.ts";
import type { ConfigFinder } from "../config/finder.ts";
import type { ChartRelease, RenderOptions } from "./plan.ts";

export const DEFAULT_VALUES: ValueSet = { files: [], assignments: [] };

/** A value set is judged by the settings that list it. The chart's own settings give it at least its default values. */
export async function releasesOf(
  chart: string,
  configs: ConfigFinder,
  { values }: RenderOptions,
): Promise<ChartRelease[]> {
  const nearest = await configs.inFolder(chart);
  if (values) return [{ config: nearest, values }];
  return configs.all.flatMap((config) => {
    const sets = config.charts.get(chart) ?? (config === nearest ? [DEFAULT_VALUES] : []);
    return sets.map((values) => ({ config, values }));
  });
}
