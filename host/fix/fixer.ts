/** Fixes and checks in turn, in memory, until nothing more can be fixed. */

import type { Reader } from "../model/checker.ts";
import type { Finding } from "../model/results.ts";
import { type Collected, configOf } from "../pipeline/collect.ts";
import type { Judgement, Pipeline } from "../pipeline/pipeline.ts";
import { groupedBy } from "../util/lists.ts";
import { getOrSet } from "../util/once.ts";
import { fileInput } from "../workspace/find.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { Draft, type Fixable, withDrafts } from "./drafts/draft.ts";
import { Resources } from "./kustomize/resources.ts";
import { TrialBuilds } from "./kustomize/trial-builds.ts";

const IN_CHART = "it is in Helm's output; edit the template or the values";

export interface FixOptions {
  allowsUnsafe: boolean;
  /** Without this the files stay as they are, and the results have their places. */
  writes: boolean;
  /** This judges the target with the drafts, for a caller that has a quicker way than the pipeline's. */
  judge?(drafts: Draft[]): Promise<Judgement>;
}

export class Fixer {
  readonly #drafts = new Map<string, Draft>();
  readonly #resources: Resources;
  readonly #reader: Reader;
  #builds: TrialBuilds | undefined;

  /** No file outside `paths` is edited. */
  constructor(
    private readonly pipeline: Pipeline,
    private readonly first: Judgement,
    paths: string[],
    private readonly options: FixOptions,
  ) {
    this.#resources = new Resources(first.collected.sets, paths);
    this.#reader = pipeline.services.modules.newReader();
  }

  get changed(): Draft[] {
    return [...this.#drafts.values()].filter(({ isChanged }) => isChanged);
  }

  /** Judges the target with the drafts as they are now. */
  judge(): Promise<Judgement> {
    return this.options.judge?.(this.changed) ?? this.pipeline.judge(this.first.target, this.#edited);
  }

  /** Gives what is left, where each fix that was allowed has its obstacle. */
  async settle(): Promise<Judgement> {
    let judgement = this.first;
    while (await this.apply(judgement.results.findings, judgement.collected)) judgement = await this.judge();
    return judgement;
  }

  /** Makes one round of the fixes of these findings, and says whether it has tried any. */
  async apply(findings: Finding[], collected: Collected): Promise<boolean> {
    if (!(await this.#revise(findings, collected))) return false;
    this.#builds ??= new TrialBuilds(this.first.collected.sets, this.pipeline.renderContext([]));
    await this.#builds.follow(this.changed.filter(({ isPiped }) => !isPiped));
    return true;
  }

  get #edited(): Workspace {
    return withDrafts(this.pipeline.workspace, this.changed);
  }

  /** Judges the source files of these findings as they are written, each by the settings of its rendering. */
  async #findAsWritten(findings: Finding[], collected: Collected): Promise<Finding[]> {
    const workspace = this.#edited;
    const found: Finding[][] = [];
    for (const [config, own] of groupedBy(findings, (finding) => configOf(finding, collected))) {
      const paths = new Set(own.map(({ file }) => file));
      const inputs = Array.from(paths, (path) => fileInput(workspace, { path, isNamed: true }));
      found.push((await this.pipeline.judge({ inputs, config }, workspace)).results.findings);
    }
    return found.flat();
  }

  async #revise(findings: Finding[], collected: Collected): Promise<boolean> {
    const allowed = findings.filter(({ fix }) => fix && (fix.safe || this.options.allowsUnsafe));
    for (const { fix, input } of allowed) if (fix && input?.rendered?.isTemplated) fix.obstacle = IN_CHART;
    const built = allowed.filter(({ input }) => input?.rendered && !input.rendered.isTemplated);
    const twins = await this.#resources.twinsOf(built, (findings) => this.#findAsWritten(findings, collected));

    const fixable = new Set([...allowed.filter(({ written }) => written), ...twins.values()] as Fixable[]);
    let hasChanged = false;
    for (const [file, own] of groupedBy(fixable, ({ file }) => file)) {
      const draft = getOrSet(this.#drafts, file, () => new Draft(file, this.pipeline.workspace, this.options.writes));
      hasChanged = draft.revise(own, this.#reader) || hasChanged;
    }
    for (const [{ fix }, twin] of twins) if (fix) fix.obstacle = twin.fix?.obstacle;
    return hasChanged;
  }
}
