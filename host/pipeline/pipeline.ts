/** This is the one way from input to results. It reads only through a workspace, and it never prints or writes. */

import type { Config } from "../config/config.ts";
import { ConfigFinder } from "../config/finder.ts";
import { NO_OBJECT_FOUND } from "../document/parse-problems.ts";
import { RuleNames } from "../ignores/ignore.ts";
import type { Reader } from "../model/checker.ts";
import type { Unseen } from "../model/deployment.ts";
import type { InputSet } from "../model/input.ts";
import type { Results } from "../model/results.ts";
import type { RenderContext } from "../render/plan.ts";
import { OutputsOfRun } from "../render/program-outputs.ts";
import { releasesOf } from "../render/releases.ts";
import { NO_REMOTE } from "../render/remote.ts";
import { RenderScope } from "../render/scope.ts";
import { Sources } from "../render/sources.ts";
import { distinctByJson } from "../util/lists.ts";
import { getOrSet, once } from "../util/once.ts";
import type { FoundFile } from "../workspace/find.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { Baselines } from "./baselines.ts";
import { evaluateInRounds } from "./cluster-rounds.ts";
import { type Collected, collectFiles, collectTexts, configOf, setsByConfig } from "./collect.ts";
import type { Rerun } from "./controls.ts";
import { Coverage } from "./coverage.ts";
import { type DefinitionSource, schemasAt } from "./definitions.ts";
import { markDenied } from "./denials.ts";
import type { EvaluationOptions } from "./evaluate.ts";
import { applyIgnores } from "./ignores.ts";
import type { JsonSchemas } from "./json-schemas.ts";
import { dropRepeats, mergeTotals } from "./merge.ts";
import { isLive, nameOfTarget, type RunOptions, type Services, type Target, type Update } from "./options.ts";
import { type ConfiguredPolicy, selectedControls } from "./policies.ts";
import { type ConfigRun, evaluateAll, type Setup, setUp } from "./setup.ts";
import { recordUnrendered, unusedAcceptances } from "./unrendered.ts";

/** This holds what the rules found, before a baseline has hidden any of it. */
export interface Judgement {
  results: Results;
  target: Target;
  collected: Collected;
  /** Each configuration has one run. */
  runs: ConfigRun[];
}

export class Pipeline {
  readonly configs: ConfigFinder;
  readonly #setups = new Map<Config, Promise<Setup>>();
  readonly #programOutputs = new OutputsOfRun();
  readonly #baselines: Baselines;
  readonly #reader: () => Reader;
  readonly #givenSchemas: () => Promise<DefinitionSource[]>;

  constructor(
    readonly workspace: Workspace,
    readonly options: RunOptions,
    readonly services: Services,
    /** A pipeline over an earlier state takes the present one's settings. */
    private readonly lent?: Pick<RenderContext, "configs" | "releasesOf">,
  ) {
    this.#reader = once(services.modules.newReader);
    this.configs = lent?.configs ?? new ConfigFinder(workspace, this.#reader, options);
    this.#baselines = new Baselines(workspace, options, services.modules.newReader);
    this.#givenSchemas = once(() => Promise.all(services.schemas.map((source) => source.load(workspace))));
  }

  /** Loads the settings that hold at a path, so that a caller can learn of a mistake before any work is done. */
  async prepare(path: string): Promise<Setup> {
    return this.#setUp(await this.configs.ofPath(path));
  }

  async check(target: Target): Promise<Results> {
    return this.finish(await this.judge(target));
  }

  /** Finds, renders, evaluates and applies the ignores. An overlay may stand in for the run's workspace. */
  judge(target: Target, workspace: Workspace = this.workspace): Promise<Judgement> {
    return this.#judge(target, this.collect(target, workspace), workspace);
  }

  /**
   * Judges the same target again after the workspace has given other contents to the files at these real paths, and
   * renders only what they go into. It gives undefined if the edits reach further, and a new pipeline has to start over.
   */
  async rejudge({ target, collected }: Judgement, edited: string[]): Promise<Judgement | undefined> {
    const setups = await Promise.all(this.#setups.values());
    const settings = setups.flatMap(({ config, definitions }) => [
      ...[config.document?.path ?? [], this.#baselines.fileOf(config) ?? []].flat(),
      ...definitions.flatMap(({ inputs }) => inputs.map(({ file }) => file)),
    ]);
    if (settings.some((file) => edited.includes(this.workspace.realPath(file)))) return undefined;
    const again = await collected.withEdits?.(edited);
    return again && this.#judge(target, again, this.workspace);
  }

  async #judge(target: Target, collecting: Collected | Promise<Collected>, workspace: Workspace): Promise<Judgement> {
    try {
      const collected = await collecting;
      const update = "paths" in target ? await this.services.updates?.compare(this, target, collected) : undefined;
      const runs: ConfigRun[] = [];
      for (const [config, sets] of setsByConfig(collected, update?.configs)) {
        const setup = await this.#setUp(config);
        const results = await this.#evaluate(setup, sets, collected.unseen, isLive(target), update);
        await update?.addRemovals?.(setup, results);
        if ("inputs" in target) await target.live?.attribute(results, setup);
        runs.push({ setup, sets, results });
      }
      const results = await this.#join(runs, target, collected, workspace);
      results.changes = update?.changes;
      results.notes.push(...(update?.notes ?? []));
      return { results, target, collected, runs };
    } finally {
      this.services.progress?.clear();
    }
  }

  /** Hides what is known or old. That comes after any fixes, since those findings most need mending. */
  async finish(judgement: Judgement): Promise<Results> {
    const { results, target, collected, runs } = judgement;
    const coverage = new Coverage(target, collected, results, this.options.render.renders);
    results.checkedFiles = () => collected.found.filter((file) => coverage.has(file));
    results.sort();
    this.#baselines.apply(judgement, coverage);
    results.hide(({ isOld }) => (isOld ? { by: "base" } : undefined));
    if (runs.length > 1) dropRepeats(results);
    for (const { setup } of this.options.admission ? [] : runs) {
      const hidden = results.hidden.filter((finding) => configOf(finding, collected) === setup.config);
      if (hidden.length > 0) await markDenied({ ...results, hidden }, setup);
    }
    results.sort();
    await this.#judgeControls(judgement, coverage).finally(() => this.services.progress?.clear());
    return results;
  }

  /** Gives the sets that the target comes to, without judging them. */
  async collect(target: Target, workspace: Workspace = this.workspace): Promise<Collected> {
    if ("inputs" in target) return collectTexts(target.inputs, target.config ?? (await this.configs.inFolder(".")));
    const contextFor = (files: FoundFile[]): RenderContext => this.renderContext(files, workspace);
    return collectFiles(target, this.configs, workspace, this.services, contextFor, this.options.render);
  }

  renderContext(files: FoundFile[], workspace: Workspace = this.workspace): RenderContext {
    const scope = new RenderScope(workspace, files);
    const sources = new Sources(workspace, this.services.modules.newReader, scope);
    return {
      workspace,
      scope,
      sources,
      options: this.options.render,
      configs: this.configs,
      remote: this.services.remote ?? NO_REMOTE,
      releasesOf: this.lent?.releasesOf ?? ((chart) => releasesOf(chart, this.configs, this.options.render)),
      definitions: async (config) => (await this.#setUp(config)).definitions.flatMap(({ inputs }) => inputs),
      cache: this.services.programOutputs ?? this.#programOutputs,
      forecasting: this.services.forecasting,
    };
  }

  /** Says whether the settings of any part of the input have this rule on. */
  async runs(anyOf: string[], collected: Collected): Promise<boolean> {
    for (const config of setsByConfig(collected).keys()) {
      const { policies, reader } = await this.#setUp(config);
      const { rules } = await evaluateAll(policies, [], { reader });
      if (anyOf.some((rule) => rules.has(rule))) return true;
    }
    return false;
  }

  /** Gives every finding of one module in each rendering. `like` are the options of a run on another state. */
  async evaluateAlone(
    config: Config,
    policyIndex: number,
    sets: InputSet[],
    like: EvaluationOptions,
  ): Promise<Results> {
    const setup = await this.#setUp(config);
    const policy = setup.policies[policyIndex] as ConfiguredPolicy;
    const definitions = [...setup.definitions, ...(this.services.cluster?.definitions ?? [])];
    const own = { definitions, jsonSchemas: this.#jsonSchemas(setup), excerpts: undefined };
    return policy.evaluator.evaluate(policy, sets, { ...like, ...own });
  }

  #setUp(config: Config): Promise<Setup> {
    return getOrSet(this.#setups, config, async () => {
      const setup = await setUp(this.services.modules, config, this.options, this.lent && this.workspace);
      await this.#baselines.open(config);
      const listed = await Promise.all(config.crds.map((path) => schemasAt(path).load(this.workspace)));
      return { ...setup, reader: this.#reader, definitions: [...listed, ...(await this.#givenSchemas())] };
    });
  }

  #jsonSchemas({ config, settings, reader }: Setup): JsonSchemas | undefined {
    const { jsonSchemas, remote = NO_REMOTE } = this.services;
    if (!jsonSchemas) return undefined;
    const locations = [...jsonSchemas.locations, ...config.schemaLocations];
    const kubernetesVersion = settings.kubernetesVersion?.toString();
    const search = { workspace: this.workspace, remote, config, locations, kubernetesVersion, reader };
    return { find: jsonSchemas.find, search };
  }

  #evaluate(setup: Setup, sets: InputSet[], unseen: Unseen[], isOfCluster: boolean, update?: Update): Promise<Results> {
    const { config, policies, definitions, reader, knownRules } = setup;
    // A cluster has held its objects to their CRDs already.
    const jsonSchemas = isOfCluster ? undefined : this.#jsonSchemas(setup);
    const { cluster, progress } = this.services;
    const { excerpts, inputNoun } = this.options;
    const wantsIdentities =
      this.options.wantsIdentities || update?.changes !== undefined || this.#baselines.fileOf(config) !== undefined;
    const ruleNames = this.options.admission ? undefined : new RuleNames(knownRules);
    const options = {
      excerpts,
      inputNoun,
      wantsIdentities,
      progress,
      definitions,
      jsonSchemas,
      reader,
      ruleNames,
      unseen,
      markOld: update?.markerFor(config),
    };
    return cluster ? evaluateInRounds(policies, sets, options, cluster) : evaluateAll(policies, sets, options);
  }

  async #judgeControls({ results, target, collected, runs }: Judgement, coverage: Coverage): Promise<void> {
    const controls = selectedControls(this.options.select, () => runs.flatMap(({ setup }) => setup.knownRules()));
    if (controls.length === 0) return;
    const [{ judgeControls }, { blindSpotsOf }] = [await import("./controls.ts"), await import("./blind-spots.ts")];
    const rerun: Rerun = async ({ sets }, setup) => {
      const found = await this.#evaluate(setup, sets, collected.unseen, isLive(target));
      if ("inputs" in target) await target.live?.attribute(found, setup);
      return found;
    };
    const sight = { target, collected, results, coverage, isAdmission: this.options.admission === true };
    results.controls = await judgeControls(
      controls,
      runs,
      results,
      rerun,
      await blindSpotsOf(sight, this.services.modules.newReader()),
    );
  }

  async #join(runs: ConfigRun[], target: Target, collected: Collected, workspace: Workspace): Promise<Results> {
    const total = mergeTotals(runs.map(({ results }) => results));
    total.errors = distinctByJson([...total.errors, ...(this.services.cluster?.errors ?? []), ...collected.errors]);
    total.skipped = total.skipped.concat(collected.skipped);
    total.notes.push(...this.configs.hints);
    total.files += collected.files;
    recordUnrendered(total, collected);
    const isEmpty = total.objects === 0 && total.errors.length === 0 && total.unrendered.length === 0;
    if (isEmpty && !collected.mayBeEmpty && !isLive(target))
      total.errors.push({ file: nameOfTarget(target), message: NO_OBJECT_FOUND });
    const coverage = new Coverage(target, collected, total, this.options.render.renders);
    total.notices = await applyIgnores(runs, { workspace, options: this.options, coverage, isLive: isLive(target) });
    total.notices.push(...(await unusedAcceptances(collected, ({ folder }) => coverage.hasDeploymentsIn(folder))));
    // `flatMap` takes many times as long over so many items.
    total.findings = total.findings.concat(...runs.map(({ results }) => results.findings));
    total.hidden = total.hidden.concat(...runs.map(({ results }) => results.hidden));
    // A finding that two configurations give stays new if either baseline lacks it.
    if (runs.length > 1) dropRepeats(total, (finding) => this.#baselines.fileOf(configOf(finding, collected)));
    return total;
  }
}
