/** Chooses the baseline of each configuration, and tells it what the run has looked at. */

import { basename, dirname, resolve } from "node:path";
import type { Baseline, BaselineScope } from "../baseline/baseline.ts";
import type { Config } from "../config/config.ts";
import type { Reader } from "../model/checker.ts";
import type { Finding } from "../model/results.ts";
import { selfContainedRules } from "../model/rule-coverage.ts";
import { KUSTOMIZATION_NAMES } from "../render/markers.ts";
import { UserError } from "../util/errors.ts";
import { isWithin } from "../util/paths.ts";
import { STANDARD_INPUT, STANDARD_INPUT_NAME, type Workspace } from "../workspace/workspace.ts";
import { configOf } from "./collect.ts";
import type { Coverage } from "./coverage.ts";
import type { RunOptions } from "./options.ts";
import type { Judgement } from "./pipeline.ts";

export class Baselines {
  readonly #byFile = new Map<string, Baseline>();

  constructor(
    private readonly workspace: Workspace,
    private readonly options: RunOptions,
    private readonly newReader: () => Reader,
  ) {}

  fileOf(config: Config): string | undefined {
    const { baseline, admission } = this.options;
    return admission || baseline?.action === "none" ? undefined : (baseline?.file ?? config.baseline);
  }

  /** Throws if the configuration's baseline is broken. */
  async open(config: Config): Promise<void> {
    const [file, { action = "read" } = {}] = [this.fileOf(config), this.options.baseline];
    if (file === undefined || action === "none" || this.#byFile.has(file)) return;
    const { Baseline } = await import("../baseline/baseline.ts");
    this.#byFile.set(file, new Baseline(this.workspace, file, action, this.newReader));
  }

  apply(judgement: Judgement, coverage: Coverage): void {
    const { results, collected, runs } = judgement;
    const files = new Set(runs.flatMap(({ setup }) => this.fileOf(setup.config) ?? []));
    if (files.size === 0 && this.options.baseline?.action === "prune")
      throw new UserError('--prune-baseline needs a baseline: give --baseline, or set "baseline" in wardpack.yaml');
    const isNamed = runs.some(({ setup }) => setup.config.baseline !== undefined);
    if (this.options.baseline?.action === "write" && !isNamed)
      results.notes.push('a later run uses the baseline only if "baseline" in wardpack.yaml or --baseline names it');
    for (const file of files) {
      const isOwn = (finding: Finding): boolean => this.fileOf(configOf(finding, collected)) === file;
      this.#byFile.get(file)?.apply(results, { ...this.#scopeOf(judgement, coverage), isOwn });
    }
  }

  #scopeOf({ results, target, collected, runs }: Judgement, coverage: Coverage): Omit<BaselineScope, "isOwn"> {
    const rulesRun = new Map(runs.map((run) => [run.setup.config, run.results.rules]));
    const configByPath = new Map([...collected.configs].map(([{ file }, config]) => [resolve(file), config]));
    // A kustomization's files have other findings as they are written than once they are rendered.
    const unrendered = (this.options.render.renders ? [] : results.skipped)
      .filter(({ file }) => KUSTOMIZATION_NAMES.includes(basename(file)))
      .map(({ file }) => resolve(dirname(file)));
    const live = "inputs" in target ? target.live : undefined;
    const hasStandardInput = "paths" in target && target.paths.includes(STANDARD_INPUT);
    const judged = coverage.hasUnseen ? selfContainedRules(results.modules) : undefined;
    return {
      isInFile: ({ file }) => !live && file !== STANDARD_INPUT_NAME,
      hasFile: (path) =>
        coverage.has(path) && !coverage.mayLackFindings(path) && !unrendered.some((folder) => isWithin(folder, path)),
      hasPlaceOf: (path) => coverage.reaches(path),
      hasObject: (object) => !coverage.hasErrors && (live?.hasObject(object) ?? hasStandardInput),
      hasRun: (rule, path) =>
        (rulesRun.get(configByPath.get(path) as Config) ?? results.rules).has(rule) && (judged?.has(rule) ?? true),
      hasContext: "paths" in target && target.within !== undefined,
      hasEveryRule: [this.options.select, this.options.ignore, this.options.policies].flat().length === 0,
    };
  }
}
