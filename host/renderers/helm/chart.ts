/** Reads a chart and its subcharts, whether they lie in folders or are packaged. */

import { join } from "node:path";
import { CHART_FILE } from "../../config/charts.ts";
import { childOf } from "../../document/node.ts";
import type { Omission } from "../../model/deployment.ts";
import type { RenderContext } from "../../render/plan.ts";
import { chartFilesIn } from "../../system/archive.ts";
import { orElse } from "../../util/errors.ts";
import { getOrSet } from "../../util/once.ts";
import { isWithin } from "../../util/paths.ts";
import { isMap, listAt, type Settings } from "../../util/values.ts";
import { type FolderEntry, NEVER_ENTERED, typeOf, type Workspace } from "../../workspace/workspace.ts";

export const VALUES_FILE = "values.yaml";
export const SCHEMA_FILE = "values.schema.json";
/** Charts of apiVersion v1 list their dependencies here. */
export const REQUIREMENTS_FILE = "requirements.yaml";

/** A chart's files go by their paths within it. */
interface ChartFiles {
  read(path: string): Buffer | undefined;
  list(folder: string): FolderEntry[];
}

/** This says why a dependency could not be had. */
export interface Absence extends Omission {
  /** This real path of a file lists it, at this index. */
  file: string;
  index: number;
}

export interface Chart extends ChartFiles {
  /** This is its folder or its archive. */
  path: string;
  name: string;
  isLibrary: boolean;
  /** It is an archive, or lies in one. */
  isPackaged: boolean;
  description: Settings;
  dependencies: Settings[];
  /** Gives the first document of one of its files. */
  parse(file: string): Promise<unknown>;
  /** Gives the real path of one of its files. */
  pathOf(file: string): string;
  subcharts: Chart[];
  /** It has this name in its parent's charts/. A dependency that was found elsewhere has none. */
  entry?: string;
  /** Its name or its dependencies are no longer as written, so Helm has to get a copy. */
  isAltered?: boolean;
  /** Its source lacks some files of its folder, so Helm has to get a copy. */
  isFiltered?: boolean;
  /** It lies in the cache, whose paths differ from one machine to the next. */
  isFetched?: boolean;
  /** It only stands in for a dependency. */
  absence?: Absence;
}

/** A file that cannot be read is passed over, since Helm reads the same files and says what is wrong with them. */
function filesInFolder(workspace: Workspace, folder: string): ChartFiles {
  const read = (path: string) => (typeOf(workspace, path) === "file" ? workspace.read(path) : undefined);
  const followed = (parent: string, { name, type }: FolderEntry): FolderEntry => {
    if (type !== "link") return { name, type };
    const target = workspace.realPath(join(parent, name));
    const isLoop = `${workspace.realPath(parent)}/`.startsWith(`${target}/`);
    return { name, type: (!isLoop && typeOf(workspace, target)) || "link" };
  };
  const list = (path: string): FolderEntry[] => workspace.list(path).map((entry) => followed(path, entry));
  return {
    read: (path) => orElse(() => read(join(folder, path)), undefined),
    list: (path) => orElse(() => list(join(folder, path)), []),
  };
}

export function filesInMemory(files: Map<string, Buffer>): ChartFiles {
  const list = (folder: string): FolderEntry[] => {
    const prefix = folder && `${folder}/`;
    const below = [...files.keys()].filter((path) => path.startsWith(prefix));
    const names = new Set(below.map((path) => path.slice(prefix.length).replace(/\/.*/s, "")));
    // An archive's entry must not lead out of a copy of it.
    const safe = [...names].filter((name) => !/^\.{0,2}$|\\/.test(name));
    return safe.map((name) => ({ name, type: files.has(prefix + name) ? "file" : "folder" }));
  };
  return { read: (path) => files.get(path), list };
}

function filesBelow({ read, list }: ChartFiles, folder: string): ChartFiles {
  return { read: (path) => read(`${folder}/${path}`), list: (path) => list(path ? `${folder}/${path}` : folder) };
}

export async function chartOf(
  path: string,
  files: ChartFiles,
  context: RenderContext,
  { above = [path], isPackaged = false } = {},
): Promise<Chart> {
  const { sources, workspace } = context;
  const parsed = new Map<string, Promise<unknown>>();
  const parse = (name: string): Promise<unknown> =>
    getOrSet(parsed, name, async () => (await sources.parse(files.read(name) ?? Buffer.alloc(0))).documents[0]?.value);
  const description = await parse(CHART_FILE);
  const lister = childOf(description, "dependencies") ? description : await parse(REQUIREMENTS_FILE);
  const subcharts: Chart[] = [];
  for (const { name } of files.list("charts")) {
    const archive = name.endsWith(".tgz") ? files.read(`charts/${name}`) : undefined;
    const inner = archive
      ? filesInMemory(orElse(() => chartFilesIn(archive), new Map()))
      : filesBelow(files, `charts/${name}`);
    const innerPath = workspace.realPath(join(path, "charts", name));
    if (!inner.read(CHART_FILE) || above.includes(innerPath)) continue;
    const place = { above: [...above, innerPath], isPackaged: isPackaged || archive !== undefined };
    subcharts.push({ ...(await chartOf(innerPath, inner, context, place)), entry: name });
  }
  return {
    path,
    name: String(childOf(description, "name")),
    isLibrary: childOf(description, "type") === "library",
    isPackaged,
    description: isMap(description) ? description : {},
    dependencies: listAt(lister, "dependencies").filter(isMap),
    ...files,
    parse,
    pathOf: (file) => workspace.realPath(join(path, file)),
    subcharts,
  };
}

const loaded = new WeakMap<RenderContext["sources"], Map<string, Promise<Chart>>>();

/** `path` is a folder or an archive. Many releases may share a chart, so it is read once in a run. */
export function loadChart(path: string, context: RenderContext): Promise<Chart> {
  const { artifact } = context;
  if (artifact && isWithin(artifact.root, path) && artifact.hiddenIn(path).length > 0)
    return chartOf(path, filesInFolder(artifact, path), context).then((chart) => ({ ...chart, isFiltered: true }));
  const charts = getOrSet(loaded, context.sources, () => new Map<string, Promise<Chart>>());
  const load = (): Promise<Chart> => {
    const { workspace } = context;
    if (typeOf(workspace, path) !== "file") return chartOf(path, filesInFolder(workspace, path), context);
    const files = orElse(() => chartFilesIn(workspace.read(path)), new Map<string, Buffer>());
    return chartOf(path, filesInMemory(files), context, { isPackaged: true });
  };
  return getOrSet(charts, path, load);
}

export function forgetCharts({ sources }: RenderContext): void {
  loaded.delete(sources);
}

export function withSubcharts(chart: Chart): Chart[] {
  return [chart, ...chart.subcharts.flatMap(withSubcharts)];
}

/** Gives the subcharts by the keys of their values. One with two aliases is there twice. */
export function subchartsByKey({ subcharts, dependencies }: Chart): Map<string, Chart> {
  return new Map(
    subcharts.flatMap((subchart) => {
      const keys = dependencies.flatMap(({ name, alias }) => (name === subchart.name ? [String(alias ?? name)] : []));
      return (keys.length > 0 ? keys : [subchart.name]).map((key): [string, Chart] => [key, subchart]);
    }),
  );
}

/** Gives the paths of a chart's own files at or below a folder, which leaves out those of its subcharts. */
export function filesIn(chart: Chart, folder = "", skips = (_path: string, _isFolder: boolean) => false): string[] {
  return chart.list(folder).flatMap(({ name, type }) => {
    const path = folder ? `${folder}/${name}` : name;
    const isSubchart = folder === "charts" && chart.subcharts.some(({ entry }) => entry === name);
    if (isSubchart || NEVER_ENTERED.includes(name) || skips(path, type === "folder")) return [];
    return type === "folder" ? filesIn(chart, path, skips) : [path];
  });
}

export interface Template {
  /** The path of a packaged subchart's template goes on below the archive, and that of a fetched one below charts/. */
  path: string;
  /** It belongs to this chart, and has this path within it. */
  chart: Chart;
  file: string;
  /** These keys lead to that chart's values. */
  scope: string[];
  read(): Buffer | undefined;
}

/** Helm names a template like `shop/charts/db/templates/pod.yaml`, where a chart goes by its name or alias. */
export function templateNamed(chart: Chart, source: string, scope: string[] = [], base?: string): Template {
  const [, ...steps] = source.split("/");
  const [folder, key = ""] = steps;
  const subchart =
    folder === "charts" && (subchartsByKey(chart).get(key) ?? chart.subcharts.find(({ name }) => name === key));
  if (subchart) {
    const inner = base || subchart.isFetched ? join(base ?? chart.path, "charts", key) : undefined;
    return templateNamed(subchart, steps.slice(1).join("/"), [...scope, key], inner);
  }
  const file = steps.join("/");
  return { path: base ? join(base, file) : chart.pathOf(file), chart, file, scope, read: () => chart.read(file) };
}

/** `source` is Helm's name of a file, which starts with that of its chart. */
export function isInCrdsFolder(source: string): boolean {
  return /^[^/]+(?:\/charts\/[^/]+)*\/crds\//.test(source);
}
