/** The last steps of a run of rules, on files or on a cluster: the baseline, the reports and the exit status. */
import type { Baseline, Scope } from "../baseline/baseline.ts";
import { baselineChoice } from "../baseline/flags.ts";
import { type Arguments, Exit } from "../cli/command.ts";
import type { Formats } from "../report/formats.ts";
import { Reports } from "../report/reports.ts";
import type { Severity } from "../runtime/catalogue.ts";
import type { Results } from "./results.ts";
import type { Setup } from "./setup.ts";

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
    const baseline = choice && new (await import("../baseline/baseline.ts")).Baseline(choice);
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
    this.baseline?.apply(results, scope);
    if (!setup.isAdmission && results.hidden.length > 0)
      await (await import("./denials.ts")).markDenied(results, setup.policies);
    results.sort();
    await this.reports.write(results);
    if (results.errors.length > 0) return Exit.trouble;
    return results.hasFailed || (given.has("strict-ignores") && results.notices.length > 0) ? Exit.failed : Exit.passed;
  }
}
