/** From a command's paths and flags to its input. */

import { basename } from "node:path";
import type { Arguments } from "../cli/command.ts";
import { valueSetOfFlags } from "../config/charts.ts";
import { CONFIG_NAMES, type Config } from "../config/config.ts";
import { UserError } from "../errors.ts";
import { standardError } from "../report/channel.ts";
import { Progress } from "../report/progress.ts";
import type { PolicyModule } from "../runtime/module.ts";
import { type Found, type FoundFile, findFiles } from "./find.ts";
import { type Destination, type Gathered, gatherSets, type RenderChoices } from "./gather.ts";
import { IgnoreList } from "./ignores.ts";

function excludesOf(given: Arguments, config: Config): IgnoreList[] {
  const lists = [[config.folder, config.exclude] as const, [process.cwd(), given.all("exclude")] as const];
  return lists.flatMap(([folder, patterns]) => (patterns.length > 0 ? [new IgnoreList(folder, patterns)] : []));
}

function renderChoicesOf(given: Arguments, config: Config): RenderChoices {
  const flagValues = valueSetOfFlags(given.all("values"), given.all("set"));
  if (flagValues && given.has("no-render")) throw new UserError("--values and --set have no use with --no-render");
  const target = given.get("kubernetes-version") ?? config.settings.kubernetesVersion;
  return {
    kubernetesVersion: /^v?(1\.\d+)/.exec(String(target))?.[1],
    renders: !given.has("no-render"),
    allowsRemote: given.has("allow-remote"),
    allowsPlugins: given.has("allow-plugins"),
    flagValues,
    charts: config.charts,
  };
}

function withoutConfigs({ files }: Found): FoundFile[] {
  return files.filter(({ path }) => !CONFIG_NAMES.includes(basename(path)));
}

export async function gatherInput(
  paths: string[],
  given: Arguments,
  config: Config,
  module: PolicyModule,
  destination?: Destination,
): Promise<Gathered> {
  const progress = new Progress(standardError);
  const choices = renderChoicesOf(given, config);
  const excludes = excludesOf(given, config);
  const found = findFiles(paths, excludes);
  const options = { ...choices, destination, excludes, module, progress };
  const gather = async (folder: string | undefined): Promise<Gathered> => {
    if (folder === undefined) return gatherSets(withoutConfigs(found), options);
    const { gatherWithin, requireFolder } = await import("./within.ts");
    requireFolder(folder, paths);
    return gatherWithin(folder, withoutConfigs(found), withoutConfigs(findFiles([folder], excludes)), options);
  };
  const gathered = await gather(given.get("within")).finally(() => progress.clear());
  return { ...gathered, errors: [...found.errors, ...gathered.errors] };
}
