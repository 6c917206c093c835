/** Reads a chart and its subcharts, whether they lie in folders or are packaged. */

import { join } from "node:path";
import { CHART_FILE } from "../../config/charts.ts";
import { childOf } from "../../document/node.ts";
import type { RenderContext } from "../../render/plan.ts";
import { orElse } from "../../util/errors.ts";
import { getOrSet } from "../../util/once.ts";
import { type FolderEntry, typeOf, type Workspace } from "../../workspace/workspace.ts";
import { unpack } from "./archive.ts";

/** A chart's files go by their paths within it. */
interface ChartFiles {
  read(path: string): Buffer | undefined;
  list(folder: string): FolderEntry[];
}

export interface Chart extends ChartFiles {
  /** This is its folder or its archive. */
  path: string;
  name: string;
  isLibrary: boolean;
  /** Gives the first document of one of its files. */
  parse(file: string): Promise<unknown>;
  /** Gives the real path of one of its files. */
  pathOf(file: string): string;
  subcharts: Chart[];
  /** The key is the alias of a dependency, and the value is its name. */
  aliases: Map<unknown, unknown>;
}

/** A file that cannot be read is passed over, since Helm reads the same files and says what is wrong with them. */
function filesInFolder(workspace: Workspace, folder: string): ChartFiles {
  const read = (path: string) => (typeOf(workspace, path) === "file" ? workspace.read(path) : undefined);
  return {
    read: (path) => orElse(() => read(join(folder, path)), undefined),
    list: (path) => orElse(() => workspace.list(join(folder, path)), []),
  };
}

function filesInArchive(archive: Buffer): ChartFiles {
  const files = orElse(() => unpack(archive), new Map<string, Buffer>());
  const list = (folder: string): FolderEntry[] => {
    const below = [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
    const names = new Set(below.map((path) => path.slice(folder.length + 1).replace(/\/.*/s, "")));
    return Array.from(names, (name) => ({ name, type: files.has(`${folder}/${name}`) ? "file" : "folder" }));
  };
  return { read: (path) => files.get(path), list };
}

function filesBelow({ read, list }: ChartFiles, folder: string): ChartFiles {
  return { read: (path) => read(`${folder}/${path}`), list: (path) => list(`${folder}/${path}`) };
}

async function chartOf(path: string, files: ChartFiles, context: RenderContext, above: string[]): Promise<Chart> {
  const { sources, workspace } = context;
  const parse = async (name: string): Promise<unknown> =>
    (await sources.parse(files.read(name) ?? Buffer.alloc(0))).documents[0]?.value;
  const description = await parse(CHART_FILE);
  const dependencies =
    childOf(description, "dependencies") ?? childOf(await parse("requirements.yaml"), "dependencies");
  const subcharts: Chart[] = [];
  for (const { name } of files.list("charts")) {
    const archive = name.endsWith(".tgz") ? files.read(`charts/${name}`) : undefined;
    const inner = archive ? filesInArchive(archive) : filesBelow(files, `charts/${name}`);
    const innerPath = workspace.realPath(join(path, "charts", name));
    if (inner.read(CHART_FILE) && !above.includes(innerPath))
      subcharts.push(await chartOf(innerPath, inner, context, [...above, innerPath]));
  }
  return {
    path,
    name: String(childOf(description, "name")),
    isLibrary: childOf(description, "type") === "library",
    ...files,
    parse,
    pathOf: (file) => workspace.realPath(join(path, file)),
    subcharts,
    aliases: new Map(
      (Array.isArray(dependencies) ? dependencies : []).map((each) => [childOf(each, "alias"), childOf(each, "name")]),
    ),
  };
}

const loaded = new WeakMap<RenderContext["sources"], Map<string, Promise<Chart>>>();

/** Many releases may share a chart, so it is read once in a run. */
export function loadChart(folder: string, context: RenderContext): Promise<Chart> {
  const charts = getOrSet(loaded, context.sources, () => new Map<string, Promise<Chart>>());
  return getOrSet(charts, folder, () => chartOf(folder, filesInFolder(context.workspace, folder), context, [folder]));
}

export function withSubcharts(chart: Chart): Chart[] {
  return [chart, ...chart.subcharts.flatMap(withSubcharts)];
}

export interface Template {
  /** The path of a packaged subchart's template goes on below the archive. */
  path: string;
  read(): Buffer | undefined;
}

/** Helm names a template like `shop/charts/db/templates/pod.yaml`, where a chart goes by its name or alias. */
export function templateNamed(chart: Chart, source: string): Template {
  const [, ...steps] = source.split("/");
  const [folder, given] = steps;
  const name = chart.aliases.get(given) ?? given;
  const subchart = folder === "charts" && chart.subcharts.find((each) => each.name === name);
  if (subchart) return templateNamed(subchart, steps.slice(1).join("/"));
  return { path: chart.pathOf(steps.join("/")), read: () => chart.read(steps.join("/")) };
}
