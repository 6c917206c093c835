import type { Config } from "../config/config.ts";
import { hideByDeployer } from "../ignores/by-deployer.ts";
import type { RuleEntry } from "../model/catalogue.ts";
import type { Reader } from "../model/checker.ts";
import type { InputSet } from "../model/input.ts";
import type { Results } from "../model/results.ts";
import type { Settings } from "../util/values.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { dropChartEchoes } from "./chart-echoes.ts";
import type { DefinitionSource } from "./definitions.ts";
import type { EvaluationOptions } from "./evaluate.ts";
import { dropRepeats, mergeModules } from "./merge.ts";
import { softenPlaceholderErrors } from "./placeholder-errors.ts";
import { type ConfiguredPolicy, configurePolicies, type ModuleLoader, type RuleOptions } from "./policies.ts";
import { dropTemplateEchoes } from "./template-echoes.ts";

/** This is one wardpack.yaml, with its modules ready to run. */
export interface Setup {
  config: Config;
  policies: ConfiguredPolicy[];
  /** These are the file's settings, with the run's overrides laid over them. */
  settings: Settings;
  /** Gives the rules that a user's files may name. */
  knownRules(): RuleEntry[];
  definitions: DefinitionSource[];
  reader(): Reader;
}

/** This holds what one configuration made of its share of the input. */
export interface ConfigRun {
  setup: Setup;
  sets: InputSet[];
  results: Results;
}

export async function setUp(
  modules: ModuleLoader,
  config: Config,
  options: RuleOptions & { policies: string[] },
  workspace?: Workspace,
): Promise<Omit<Setup, "definitions" | "reader">> {
  const loaded = await modules.load(options.policies, config, workspace);
  const policies = await configurePolicies(loaded, config, options);
  return { config, policies, settings: { ...config.settings, ...options.overrides }, knownRules: loaded.knownRules };
}

/** Runs every module over every set. */
export async function evaluateAll(
  policies: ConfiguredPolicy[],
  sets: InputSet[],
  options: EvaluationOptions,
): Promise<Results> {
  const runs: Results[] = [];
  for (const [index, policy] of policies.entries()) {
    const run = await policy.evaluator.evaluate(policy, sets, options);
    await softenPlaceholderErrors(run, policy, sets, options);
    await options.markOld?.(run, index, options);
    runs.push(run);
  }
  const results = mergeModules(runs);
  if (options.ruleNames) hideByDeployer(results, sets, options.ruleNames, options.reader);
  // An ApplicationSet renders its template many times in one set.
  const isDeployed = results.findings.some(({ renderings }) => renderings?.[0]?.deployer);
  if (runs.length > 1 || sets.length > 1 || isDeployed) dropRepeats(results);
  dropChartEchoes(results);
  dropTemplateEchoes(results);
  results.modules = policies.map(({ evaluator }) => evaluator.module);
  return results;
}
