/** Writes a chart into a temporary folder, where it may differ from the one on the disk. */

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CHART_FILE } from "../../config/charts.ts";
import { IgnoreList } from "../../workspace/ignore-list.ts";
import { type Chart, filesIn, REQUIREMENTS_FILE } from "./chart.ts";

const IGNORE_FILE = ".helmignore";
/** JSON allows these in a string, and YAML refuses them or takes them for line breaks. */
const NOT_YAML = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** Gives what the copy holds in place of a file of a chart or of its subcharts. */
export type Rewrite = (chart: Chart, file: string, bytes: Buffer) => Buffer | string;

export function yamlOf(value: unknown): string {
  return JSON.stringify(value).replace(NOT_YAML, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function writeInto(folder: string, file: string, content: Buffer | string): void {
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), content);
}

/**
 * Helm holds all of a folder to its outermost .helmignore, but a dependency is packaged by its own and never sees
 * its parent's. So the patterns are applied here, and the copy has none.
 */
export function copyChart(chart: Chart, folder: string, rewrite: Rewrite, outer?: IgnoreList): void {
  const ignores =
    outer ?? new IgnoreList(folder, chart.isPackaged ? [] : `${chart.read(IGNORE_FILE) ?? ""}\ntemplates/.?*`);
  const skips = (file: string, isFolder: boolean): boolean =>
    file === IGNORE_FILE ||
    (chart.isAltered === true && file === REQUIREMENTS_FILE) ||
    ignores.verdict(join(folder, file), isFolder) === true;
  for (const file of filesIn(chart, "", skips)) {
    const bytes = chart.read(file);
    if (!bytes) throw new Error(`${file} cannot be read`);
    writeInto(folder, file, rewrite(chart, file, bytes));
  }
  if (chart.isAltered)
    writeInto(folder, CHART_FILE, yamlOf({ ...chart.description, name: chart.name, dependencies: chart.dependencies }));
  for (const [index, subchart] of chart.subcharts.entries()) {
    const { entry } = subchart;
    const isArchive = subchart.isPackaged && !chart.isPackaged;
    if (entry !== undefined && skips(`charts/${entry}`, !isArchive)) continue;
    // The number keeps namesakes apart, and keeps Helm from taking the folder for an archive.
    const name = entry === undefined || entry.endsWith(".tgz") ? `${entry ?? "dependency"}-${index}` : entry;
    copyChart(
      subchart,
      join(folder, "charts", name),
      rewrite,
      entry === undefined || subchart.isPackaged ? undefined : ignores,
    );
  }
}
