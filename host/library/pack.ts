/** Builds the `Pack` that both exports give, which runs the pipeline on texts in memory. */

import type { Config } from "../config/config.ts";
import { ruleJson, rulesOf } from "../model/catalogue.ts";
import type { Delivery } from "../model/deployment.ts";
import type { Input } from "../model/input.ts";
import { Results } from "../model/results.ts";
import { defineAll, type SchemaSource, schemasAt } from "../pipeline/definitions.ts";
import { DEFAULT_OPTIONS, nameOfTarget } from "../pipeline/options.ts";
import { Pipeline } from "../pipeline/pipeline.ts";
import type { ModuleLoader } from "../pipeline/policies.ts";
import type { Setup } from "../pipeline/setup.ts";
import { jsonReport } from "../report/json.ts";
import { UserError } from "../util/errors.ts";
import { formatLocation } from "../util/words.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { CommonOptions, Pack, Report, Rule, Source } from "./api.ts";
import { objectInputs, sourceInput, textInputs } from "./inputs.ts";

/** Node and a browser each get these in their own way. */
export interface PackParts {
  workspace: Workspace;
  modules: ModuleLoader;
  config: Config;
  policies?: readonly string[];
  crds: readonly (string | Source)[];
  /** The first text of a check is taken to reach a cluster in this way, as some examples in the playground need. */
  delivery?: Delivery;
}

function schemasIn(source: string | Source): SchemaSource {
  if (typeof source === "string") return schemasAt(source);
  const loaded = { label: source.file, inputs: [sourceInput(source)], errors: [] };
  return { load: async () => loaded };
}

function reportOf(results: Results): Report {
  const json = [...jsonReport(results, { wantsStatistics: false })].join("");
  return { passed: !results.hasFailed && results.errors.length === 0, ...JSON.parse(json) };
}

/** A module that crashes has not read the input. */
function crashed(inputs: Input[], error: unknown): Results {
  if (!(error instanceof UserError)) throw error;
  return Object.assign(new Results(), { errors: [{ file: nameOfTarget({ inputs }), message: error.message }] });
}

async function requireDefinitions(modules: ModuleLoader, { definitions }: Setup): Promise<void> {
  if (definitions.length === 0) return;
  const reader = modules.newReader();
  reader.begin("{}", "{}");
  const lines = (await defineAll(reader, definitions)).map((error) => `${formatLocation(error)}: ${error.message}`);
  if (lines.length > 0) throw new UserError(lines.join("\n"));
}

export async function packOf(parts: PackParts, { select = [], ignore = [], admission }: CommonOptions): Promise<Pack> {
  const { workspace, modules, config, policies = [], crds, delivery } = parts;
  const lists = { select: [...select], ignore: [...ignore], policies: [...policies] };
  const options = { ...DEFAULT_OPTIONS, ...lists, config, admission };
  const services = { modules, schemas: crds.map(schemasIn), renderers: [], parallelism: () => 1 };
  // Each run has new instances, which give a large input's memory back and leave nothing of a crash behind.
  const newPipeline = (): Pipeline => new Pipeline(workspace, options, services);
  const setup = await newPipeline().prepare(".");
  await requireDefinitions(modules, setup);

  // Runs take turns. They share one thread anyway, and an engine has room for only so many instances at once.
  let lastTurn: Promise<unknown> = Promise.resolve();
  const inTurn = (inputs: Input[]): Promise<Report> => {
    const turn = lastTurn.then(() => newPipeline().check({ inputs })).catch((error) => crashed(inputs, error));
    const release = (): void => {};
    lastTurn = turn.then(release, release);
    return turn.then(reportOf);
  };
  return {
    rules: rulesOf(setup.policies.map(({ evaluator }) => evaluator.module)).map(ruleJson) as Rule[],
    check: async (manifests) =>
      inTurn(textInputs(manifests).map((input, index) => (index === 0 ? { ...input, delivery } : input))),
    checkObjects: async (objects) => inTurn(objectInputs(objects)),
  };
}
