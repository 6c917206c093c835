/** The last steps of a run of rules, on files or on a cluster: the baseline, the reports and the exit status. */
import { basename, dirname, join, resolve, sep } from "node:path";
import { type Arguments, Exit } from "../cli/command.ts";
import { KUSTOMIZATION_NAMES } from "../input/markers.ts";
import type { Formats } from "../report/formats.ts";
import { Reports } from "../report/reports.ts";
import type { Severity } from "../runtime/catalogue.ts";
import type { Baseline, Scope } from "./baseline/baseline.ts";
import { baselineChoice } from "./baseline/flags.ts";
import type { Results } from "./results.ts";
import type { Setup } from "./setup.ts";

/** A kustomization's files have other findings as they are written than once they are rendered. */
function withoutKustomized(scope: Scope, { skipped }: Results): Scope {
  const folders = skipped
    .filter(({ file }) => KUSTOMIZATION_NAMES.includes(basename(file)))
    .map(({ file }) => join(resolve(dirname(file)), sep));
  return { ...scope, hasFile: (path) => scope.hasFile(path) && !folders.some((folder) => path.startsWith(folder)) };
}

export class Conclusion {
  private constructor(
    private readonly given: Arguments,
    private readonly setup: Setup,
    private readonly reports: Reports,
    private readonly baseline: Baseline | undefined,
  ) {}

  /** Before the run, so that wrong flags and a broken baseline stop it early. */
  static async prepare(given: Arguments, setup: Setup, formats?: Formats): Promise<Conclusion> {
    const choice = baselineChoice(given, setup);
    const baseline = choice && new (await import("./baseline/baseline.ts")).Baseline(choice, setup.reader);
    return new Conclusion(given, setup, new Reports(given, setup, formats), baseline);
  }

  /** What the run has to collect. */
  get needs(): { wantsExcerpt(severity: Severity): boolean; wantsStablePaths: boolean } {
    const { wantsExcerpt, wantsStablePaths } = this.reports;
    return { wantsExcerpt, wantsStablePaths: wantsStablePaths || this.baseline !== undefined };
  }

  /** Gives the exit status. */
  async reach(results: Results, scope: Scope): Promise<number> {
    const { given, setup } = this;
    results.sort();
    const judged = given.has("no-render") ? withoutKustomized(scope, results) : scope;
    this.baseline?.apply(results, judged, given.has("within"));
    if (!setup.isAdmission && results.hidden.length > 0)
      await (await import("./denials.ts")).markDenied(results, setup.policies);
    results.sort();
    await this.reports.write(results);
    if (results.errors.length > 0) return Exit.trouble;
    return results.hasFailed || (given.has("strict-ignores") && results.notices.length > 0) ? Exit.failed : Exit.passed;
  }
}
