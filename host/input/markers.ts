/** Finds the files that make a folder a chart or a kustomization, without loading what renders them. */
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CHART_FILE } from "../config/charts.ts";
import type { FoundFile } from "./find.ts";
import { STANDARD_INPUT } from "./read.ts";

export const KUSTOMIZATION_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
const MARKER_NAMES = [CHART_FILE, ...KUSTOMIZATION_NAMES];

/** Where the file system ignores case, a manifest called chart.yaml must not make a chart. */
function existsAsSpelt(file: string): boolean {
  try {
    return existsSync(file) && readdirSync(dirname(file)).includes(basename(file));
  } catch {
    // The folder may be entered, but not listed.
    return true;
  }
}

/** Those among the files, and those above them in their repository, which may give them another meaning. Absolute. */
export function findMarkers(files: FoundFile[]): string[] {
  const paths = files.flatMap(({ path }) => (path === STANDARD_INPUT ? [] : [path]));
  const folders = new Set([...new Set(paths.map(dirname))].map((folder) => resolve(folder)));
  // A set's iterator also visits what is added on the way.
  for (const folder of folders) {
    if (!existsSync(join(folder, ".git"))) folders.add(dirname(folder));
  }
  return [...folders].flatMap((folder) => MARKER_NAMES.map((name) => join(folder, name))).filter(existsAsSpelt);
}

export function isChartMarker(file: string): boolean {
  return basename(file) === CHART_FILE;
}
