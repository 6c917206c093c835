/** A chart and its subcharts, whether in folders or packaged. */

import { join } from "node:path";
import { CHART_FILE } from "../../config/charts.ts";
import { childOf } from "../../document/node.ts";
import type { RenderContext } from "../../render/plan.ts";
import { orElse } from "../../util/errors.ts";
import { type FolderEntry, typeOf, type Workspace } from "../../workspace/workspace.ts";
import { unpack } from "./archive.ts";

/** The files of one chart, by their paths within it. */
interface Files {
  read(path: string): Buffer | undefined;
  /** The paths below templates/. */
  templates(): string[];
  /** The names in charts/. */
  vendored(): string[];
  subchart(name: string): Files;
}

export interface Chart {
  /** Its folder, or its archive. */
  path: string;
  name: string;
  isLibrary: boolean;
  read: Files["read"];
  templates: Files["templates"];
  /** Gives the real path of one of its files. */
  pathOf(file: string): string;
  subcharts: Chart[];
  /** From the alias of a dependency to its name. */
  aliases: Map<unknown, unknown>;
}

/** A file that cannot be read is passed over, since Helm reads the same files and says what is wrong with them. */
function filesInFolder(workspace: Workspace, folder: string): Files {
  const entries = (path: string): FolderEntry[] => orElse(() => workspace.list(join(folder, path)), []);
  const below = (path: string): string[] =>
    entries(path).flatMap(({ name, type }) => (type === "folder" ? below(`${path}/${name}`) : `${path}/${name}`));
  return {
    read: (path) =>
      typeOf(workspace, join(folder, path)) === "file"
        ? orElse(() => workspace.read(join(folder, path)), undefined)
        : undefined,
    templates: () => below("templates"),
    vendored: () => entries("charts").map(({ name }) => name),
    subchart: (name) => filesInFolder(workspace, join(folder, "charts", name)),
  };
}

function filesInMemory(files: Map<string, Buffer>, prefix = ""): Files {
  const vendor = `${prefix}charts/`;
  const below = [...files.keys()].filter((path) => path.startsWith(vendor));
  return {
    read: (path) => files.get(prefix + path),
    templates: () =>
      [...files.keys()].flatMap((path) => (path.startsWith(`${prefix}templates/`) ? path.slice(prefix.length) : [])),
    vendored: () => [...new Set(below.map((path) => path.slice(vendor.length).replace(/\/.*/s, "")))],
    subchart: (name) => filesInMemory(files, `${vendor}${name}/`),
  };
}

async function chartOf(path: string, files: Files, context: RenderContext, above: string[]): Promise<Chart> {
  const { sources, workspace } = context;
  const valueOfFile = async (name: string): Promise<unknown> =>
    (await sources.parse(files.read(name) ?? Buffer.alloc(0))).documents[0]?.value;
  const description = await valueOfFile(CHART_FILE);
  const dependencies =
    childOf(description, "dependencies") ?? childOf(await valueOfFile("requirements.yaml"), "dependencies");
  const subcharts: Chart[] = [];
  for (const name of files.vendored()) {
    const archive = name.endsWith(".tgz") ? files.read(`charts/${name}`) : undefined;
    const inner = archive ? filesInMemory(orElse(() => unpack(archive), new Map())) : files.subchart(name);
    const innerPath = workspace.realPath(join(path, "charts", name));
    if (inner.read(CHART_FILE) && !above.includes(innerPath))
      subcharts.push(await chartOf(innerPath, inner, context, [...above, innerPath]));
  }
  return {
    path,
    name: String(childOf(description, "name")),
    isLibrary: childOf(description, "type") === "library",
    read: files.read,
    templates: files.templates,
    pathOf: (file) => workspace.realPath(join(path, file)),
    subcharts,
    aliases: new Map(
      (Array.isArray(dependencies) ? dependencies : []).map((each) => [childOf(each, "alias"), childOf(each, "name")]),
    ),
  };
}

export function loadChart(folder: string, context: RenderContext): Promise<Chart> {
  return chartOf(folder, filesInFolder(context.workspace, folder), context, [folder]);
}

export function withSubcharts(chart: Chart): Chart[] {
  return [chart, ...chart.subcharts.flatMap(withSubcharts)];
}

export interface Template {
  /** For a packaged subchart, this goes on below the archive. */
  path: string;
  read(): Buffer | undefined;
}

/** From Helm's name for a template, such as `shop/charts/db/templates/pod.yaml`, where charts go by name or alias. */
export function templateNamed(chart: Chart, source: string): Template {
  const [, ...steps] = source.split("/");
  const [folder, given] = steps;
  const name = chart.aliases.get(given) ?? given;
  const subchart = folder === "charts" && chart.subcharts.find((each) => each.name === name);
  if (subchart) return templateNamed(subchart, steps.slice(1).join("/"));
  return { path: chart.pathOf(steps.join("/")), read: () => chart.read(steps.join("/")) };
}
