/** Turns paths into the sets to judge: one for each cluster, one for each other rendering, and one for the other files. */

import { basename, dirname } from "node:path";
import { CONFIG_NAMES, type Config } from "../config/config.ts";
import type { ConfigFinder } from "../config/finder.ts";
import type { DeploymentCount, Unrendered, Unseen } from "../model/deployment.ts";
import type { Input, InputSet } from "../model/input.ts";
import type { Finding, InputError, Skipped } from "../model/results.ts";
import type { RenderContext, RenderOptions, RenderPlan } from "../render/plan.ts";
import { type QueueOptions, type Renderings, renderAll, renderEdited } from "../render/queue.ts";
import { distinctByJson } from "../util/lists.ts";
import { getOrSet } from "../util/once.ts";
import { ANY_NAME, type Found, type FoundFile, fileInput, findFiles, MANIFEST_NAME } from "../workspace/find.ts";
import { STANDARD_INPUT, type Workspace } from "../workspace/workspace.ts";
import { filesNearby } from "./nearby.ts";
import type { FileTarget } from "./options.ts";

export interface Collected {
  /** The paths came to these files. */
  found: string[];
  sets: InputSet[];
  /** These settings judge the target, but for the inputs in `configs`. */
  config: Config;
  configs: Map<Input, Config>;
  errors: InputError[];
  skipped: Skipped[];
  /** Each comes with the settings that may accept it. */
  unrendered: { unrendered: Unrendered; config: Config }[];
  unseen: Unseen[];
  deployments: DeploymentCount;
  deployedCharts: Set<string>;
  /** So many files were rendered or skipped, and so are in no set. */
  files: number;
  /** The user named a file that is only a part of something, so finding no object is no mistake. */
  mayBeEmpty: boolean;
  /** Collects again now that these files have other contents, unless that takes a new search or a new plan. */
  withEdits?(edited: string[]): Promise<Collected | undefined>;
}

export function collectTexts(inputs: Input[], config: Config): Collected {
  return {
    found: [],
    sets: [inputs],
    config,
    configs: new Map(),
    errors: [],
    skipped: [],
    unrendered: [],
    unseen: [],
    deployments: { total: 0, rendered: 0 },
    deployedCharts: new Set(),
    files: 0,
    mayBeEmpty: false,
  };
}

export function configOf({ input }: Pick<Finding, "input">, { config, configs }: Collected): Config {
  return (input && configs.get(input)) ?? config;
}

/** Each configuration sees every set, since a file may refer to any other, but judges only its own inputs. */
export function setsByConfig(collected: Collected, more: Config[] = []): Map<Config, InputSet[]> {
  const { sets, config } = collected;
  const configs = new Set(sets.flat().flatMap((input) => (input.isContext ? [] : configOf({ input }, collected))));
  const seenBy = (own: Config, input: Input): Input =>
    configOf({ input }, collected) === own ? input : { ...input, isContext: true };
  for (const each of more) configs.add(each);
  if (configs.size === 0) configs.add(config);
  return new Map([...configs].map((own) => [own, sets.map((set) => set.map((input) => seenBy(own, input)))]));
}

async function findTargetFiles(
  workspace: Workspace,
  { paths, within }: FileTarget,
  configs: ConfigFinder,
  followsDeployers: boolean,
): Promise<Found> {
  const find = async (paths: string[], names?: RegExp): Promise<Found> => {
    const { files, errors } = await findFiles(
      workspace,
      paths,
      async (at) => (await configs.inFolder(at)).exclude,
      names,
    );
    return { files: files.filter(({ path }) => !CONFIG_NAMES.includes(basename(path))), errors };
  };
  // A folder stands for all its files, as a hook would name them, since a rendering may read any.
  const named = await find(paths, within === undefined ? undefined : ANY_NAME);
  if (within !== undefined) {
    const { filesWithin, requireFolder } = await import("./within.ts");
    requireFolder(workspace, within, paths);
    named.files = await filesWithin(workspace.realPath(within), named.files, (await find([within])).files, configs);
  }
  const walk = async (folder: string): Promise<FoundFile[]> => (await find([folder])).files;
  const nearby = followsDeployers ? await filesNearby(workspace, within ? [within] : paths, named.files, walk) : [];
  return { ...named, files: [...nearby, ...named.files] };
}

export async function collectFiles(
  target: FileTarget,
  configs: ConfigFinder,
  workspace: Workspace,
  queue: QueueOptions,
  contextFor: (files: FoundFile[]) => RenderContext,
  { renders, ignoresDeployers }: RenderOptions,
): Promise<Collected> {
  const { files, errors } = await findTargetFiles(workspace, target, configs, renders && !ignoresDeployers);
  const byFolder = new Map<string, Config>();
  for (const folder of new Set(files.map(({ path }) => dirname(path))))
    byFolder.set(folder, await configs.inFolder(folder));

  const context = contextFor(files);
  const renderings = await renderAll(files, context, queue);
  const first = await configs.ofPath(target.within ?? target.paths[0] ?? ".");
  return gather({ target, files, errors, first, byFolder, context, queue }, renderings);
}

/** This stays the same while only the contents of files change. */
interface Search extends Found {
  target: FileTarget;
  /** These settings judge the target itself. */
  first: Config;
  byFolder: Map<string, Config>;
  context: RenderContext;
  queue: QueueOptions;
}

function resumerOf(search: Search, plan: RenderPlan): Collected["withEdits"] {
  const { context, queue } = search;
  // Another file may be one that says what is found, such as a .gitignore.
  const isContent = (path: string): boolean =>
    path === STANDARD_INPUT || (context.scope.found.has(path) && !/^\..*ignore$/.test(basename(path)));
  return async (edited) => {
    const renderings = edited.every(isContent) ? await renderEdited(plan, edited, context, queue) : undefined;
    return renderings && gather(search, renderings);
  };
}

function gather(search: Search, { plan, completed }: Renderings): Collected {
  const { target, files, errors, first, byFolder } = search;
  const { workspace } = search.context;
  const isWithinFolder = target.within !== undefined;
  const takesAny = isWithinFolder || target.mayBeOther === true;
  const { deployments, deployedCharts } = plan;
  const collected = { ...collectTexts([], first), mayBeEmpty: takesAny, deployments, deployedCharts };
  collected.withEdits = resumerOf(search, plan);
  const used = new Set(completed.flatMap((product) => product.used));
  const byCluster = new Map<number, InputSet>();
  const add = (input: Input, own: InputSet, config: Config): void => {
    const id = input.delivery?.cluster?.id;
    (id === undefined ? own : getOrSet(byCluster, id, () => [])).push(input);
    collected.configs.set(input, config);
  };
  for (const file of files) {
    const { path, realPath, isNamed, isContext } = file;
    const reason = plan.withheld.get(realPath);
    if (!isContext) collected.found.push(path);
    if (reason === undefined) {
      used.delete(realPath);
      // A hook passes on files of every sort.
      if (isWithinFolder && !MANIFEST_NAME.test(basename(path))) continue;
      const input = fileInput(workspace, file);
      input.isExpected = isNamed && !takesAny;
      input.needsObject = input.isExpected && !target.mayBeEmpty;
      input.templateExcuse = plan.possibleTemplates.get(realPath);
      input.delivery = plan.deliveries.get(realPath);
      if (plan.ofComponents.has(realPath)) input.delivery = { ...input.delivery, awaitsVariables: true };
      if (input.delivery?.unusedBy) input.delivery.unusedAs = plan.unlisted.get(realPath)?.role;
      add(input, collected.sets[0] as InputSet, byFolder.get(dirname(path)) as Config);
    } else if (!isContext) {
      if (!used.has(realPath)) collected.skipped.push({ file: path, reason });
      collected.mayBeEmpty ||= isNamed;
    }
  }
  for (const { set, job, unrendered = [], unseen = [] } of completed) {
    collected.unrendered.push(...unrendered.map((each) => ({ unrendered: each, config: job.config })));
    collected.unseen.push(...unseen);
    const own: InputSet = [];
    for (const input of set) add(input, own, job.config);
    if (own.length > 0) collected.sets.push(own);
  }
  collected.sets.push(...byCluster.values());
  // Every overlay of a broken base has the same error.
  collected.errors = distinctByJson([...errors, ...plan.errors, ...completed.flatMap((product) => product.errors)]);
  collected.files = used.size + collected.skipped.length;
  collected.skipped.push(...distinctByJson(plan.skipped));
  return collected;
}
