/** Runs the pipeline on a folder, to learn which settings it needs. Nothing is fetched and nothing is written. */

import { resolve } from "node:path";
import { NO_OBJECT_FOUND } from "../../document/parse-problems.ts";
import type { DeploymentCount, Unrendered } from "../../model/deployment.ts";
import type { InputError } from "../../model/results.ts";
import type { Collected } from "../../pipeline/collect.ts";
import type { Services } from "../../pipeline/options.ts";
import type { Judgement, Pipeline } from "../../pipeline/pipeline.ts";
import { OutputsOfRun } from "../../render/program-outputs.ts";
import type { Remote } from "../../render/remote.ts";
import { parseRepositoryUrl, repositoryKey } from "../../util/repository-url.ts";
import type { Settings } from "../../util/values.ts";
import { repositoryAround, type Workspace } from "../../workspace/workspace.ts";
import { entriesFor, needsNetwork, reasonToAccept } from "./acceptances.ts";
import { type ChartEnvironments, candidatesIn, DEFAULTS, sortOut } from "./charts.ts";
import { whyNoInput } from "./non-inputs.ts";
import { pathFrom, patternFrom } from "./paths.ts";

/** All paths start at the folder of the settings. */
export interface RepositorySettings {
  repositories?: Map<string, string>;
  charts?: Map<string, Settings[]>;
  /** Helm fails with these values files, so they are not under `charts`. */
  failingValues?: string[];
  unrendered?: Settings[];
  /** Each pattern comes with what its file is. */
  exclude?: Map<string, string>;
  baseline?: string;
}

export interface Survey {
  settings: RepositorySettings;
  /** These are Flux, Argo CD, both or neither. */
  tools: string[];
  deployments: DeploymentCount;
  accepted: Unrendered[];
  /** These wait for --allow-remote. */
  remote: Unrendered[];
  /** These fail the run until the user acts. */
  errors: InputError[];
  hasFailingFindings: boolean;
}

export interface Surveyed {
  folder: string;
  workspace: Workspace;
  remote: Remote;
  isOffline: boolean;
  /** Gives a pipeline for which the folder has these settings. */
  pipelineWith(settings: RepositorySettings, services: Partial<Services>): Pipeline;
}

function toolsIn({ sets, unrendered }: Collected): string[] {
  const deployers = new Set(sets.flat().map(({ rendered }) => rendered?.by.deployer?.split(" ")[0]));
  const has = (kinds: string[], group: string): boolean =>
    kinds.some((kind) => deployers.has(kind)) ||
    unrendered.some((each) => each.unrendered.object.apiVersion.includes(group));
  return [
    ...(has(["Kustomization", "HelmRelease"], "fluxcd.") ? ["Flux"] : []),
    ...(has(["Application", "ApplicationSet"], "argoproj.io") ? ["Argo CD"] : []),
  ];
}

/** A folder stands for every revision, so a repository of which another one is `wanted` is not mapped. */
function remotesOf({ folder, workspace, remote }: Surveyed, wanted: Set<string>): Map<string, string> {
  const root = repositoryAround(workspace, resolve(folder));
  if (root === undefined) return new Map();
  const urls = remote
    .checkoutAt(root)
    .urls.filter((url) => /^(?:https?|ssh|git)$/.test(parseRepositoryUrl(url).scheme));
  const isFirst = (url: string): boolean => urls.find((each) => repositoryKey(each) === repositoryKey(url)) === url;
  const mapped = urls.filter((url) => isFirst(url) && !wanted.has(repositoryKey(url)));
  return new Map(mapped.map((url) => [url, pathFrom(folder, root)]));
}

function valueSetsOf(charts: ChartEnvironments, folder: string): Map<string, Settings[]> {
  return new Map(
    Array.from(charts, ([chart, environments]) => [
      pathFrom(folder, chart),
      environments.map((each) =>
        each === DEFAULTS ? {} : { name: each.name, values: each.files.map((file) => pathFrom(folder, file)) },
      ),
    ]),
  );
}

async function nonInputsIn({ results, collected }: Judgement, pipeline: Pipeline): Promise<Map<string, string>> {
  const { config, configs } = collected;
  const failing = new Set(results.errors.flatMap(({ file, unrendered }) => (unrendered ? [] : file)));
  const reader = pipeline.services.modules.newReader();
  const reasons = new Map<string, string>();
  for (const input of collected.sets.flat()) {
    if (input.rendered || !failing.has(input.file) || configs.get(input) !== config) continue;
    const reason = await whyNoInput(input, config.folder, reader);
    if (reason) reasons.set(input.file, reason);
  }
  return reasons;
}

export async function survey(surveyed: Surveyed): Promise<Survey> {
  const { folder, workspace, isOffline } = surveyed;
  const realFolder = workspace.realPath(folder);
  const wanted = new Set<string>();
  const remote: Remote = {
    checkoutAt: (root) => surveyed.remote.checkoutAt(root),
    fetch(address, config) {
      if (address.type === "git") wanted.add(repositoryKey(address.url));
      return surveyed.remote.fetch(address, config);
    },
  };
  const services = { remote, programOutputs: new OutputsOfRun() };
  const judgeWith = async (charts: ChartEnvironments) => {
    const pipeline = surveyed.pipelineWith({ charts: valueSetsOf(charts, realFolder) }, services);
    return { pipeline, ...(await pipeline.judge({ paths: [folder], mayBeEmpty: true })) };
  };

  let run = await judgeWith(new Map());
  const tried = await candidatesIn(run.collected, run.pipeline);
  if (tried.size > 0) run = await judgeWith(tried);
  const { kept, failing } = await sortOut(tried, run, run.pipeline);
  if ([...tried].some(([chart, { length }]) => kept.get(chart)?.length !== length)) run = await judgeWith(kept);

  const { results, collected } = run;
  const open = results.errors.flatMap(({ unrendered }) => unrendered ?? []);
  const own = new Set(
    collected.unrendered.flatMap((each) => (each.config === collected.config ? each.unrendered.object : [])),
  );
  const reasons = new Map(open.map((each) => [each, own.has(each.object) && reasonToAccept(each, open, isOffline)]));
  const accepted = [...reasons].flatMap(([each, acceptedFor]) => (acceptedFor ? { ...each, acceptedFor } : []));
  const nonInputs = await nonInputsIn(run, run.pipeline);
  const waits = (each: Unrendered): boolean => needsNetwork(each, open) && !reasons.get(each);
  results.sort();
  return {
    settings: {
      repositories: remotesOf(surveyed, wanted),
      charts: valueSetsOf(kept, realFolder),
      failingValues: failing.map(({ files }) => pathFrom(realFolder, files.at(-1) as string)),
      unrendered: entriesFor(accepted, folder),
      exclude: new Map(Array.from(nonInputs, ([file, reason]) => [patternFrom(folder, file), reason])),
    },
    tools: toolsIn(collected),
    deployments: collected.deployments,
    accepted,
    remote: open.filter(waits),
    errors: results.errors.filter(({ file, unrendered, message }) =>
      unrendered ? !reasons.get(unrendered) && !waits(unrendered) : !nonInputs.has(file) && message !== NO_OBJECT_FOUND,
    ),
    hasFailingFindings: results.hasFailed,
  };
}
