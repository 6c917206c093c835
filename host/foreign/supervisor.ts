/** Reads the input with a module of the pack, for a module that is not trusted to finish. */

import { type Input, type InputSet, isAskedAbout } from "../model/input.ts";
import type { Gap, Reading, SchemaNeed, Span, Start } from "../model/records.ts";
import type { Results } from "../model/results.ts";
import { type EvaluationOptions, type Evaluator, evaluateWith, type ModuleSettings } from "../pipeline/evaluate.ts";
import { Checker } from "../runtime/checker.ts";
import type { PolicyModule } from "../runtime/module.ts";
import { StartError } from "../runtime/wapc.ts";
import { Failures, NO_VERDICT, reasonOf } from "./failures.ts";

/** Gives the first key of the object at `position`. Other findings about a whole object stand there too. */
export function firstKeyOf(bytes: Uint8Array, position: number): Span {
  const [whole = "", before = ""] =
    /^([{\s]*)["']?\w*["']?/.exec(Buffer.from(bytes.subarray(position, position + 256)).toString("latin1")) ?? [];
  return { start: position + before.length, end: position + whole.length };
}

export abstract class Supervisor extends Checker implements Evaluator {
  override readonly module: PolicyModule;
  /** This says why the module cannot be run at all. It is the end of a sentence that starts with "it". */
  protected breakdown: string | undefined;
  /** The input that is being added is only there for other objects to refer to. */
  protected isBackground = false;
  protected failures!: Failures;
  protected readonly seconds: number;

  /** `subject` is how messages call `module`. */
  constructor(
    module: PolicyModule,
    pack: PolicyModule,
    protected readonly subject: string,
  ) {
    super(pack);
    this.module = module;
    this.seconds = module.limits?.seconds ?? 0;
  }

  override begin(settings: string, options: string): Start {
    this.failures = new Failures(this.subject, this.seconds);
    return super.begin(settings, options);
  }

  override gaps(): Gap[] {
    return [];
  }

  override schemaNeeds(): SchemaNeed[] {
    return [];
  }

  /** Notes that the module cannot be run, having failed while doing `activity`. */
  protected breakDown(error: unknown, activity: string): void {
    this.breakdown = error instanceof StartError ? error.reason : `${reasonOf(error)}, while ${activity}`;
  }

  override addContext(source: number, bytes: Uint8Array): Reading {
    return this.add(source, bytes);
  }

  /** The module's failures are among the errors. */
  async evaluate(policy: ModuleSettings, sets: InputSet[], options: EvaluationOptions): Promise<Results> {
    const watched = (input: Input): Input => ({
      ...input,
      read: () => {
        this.isBackground = !isAskedAbout(input);
        return input.read();
      },
    });
    const watchedSets = sets.map((set) => set.map(watched));
    const results = await evaluateWith(this, policy, watchedSets, options);
    const errors = results.findings.flatMap(({ rule, file, line, column, message }) =>
      rule === NO_VERDICT ? [{ file, line, column, message }] : [],
    );
    const general = this.breakdown
      ? [`${this.subject} checked nothing: it ${this.breakdown}`]
      : this.failures.summary();
    results.findings = results.findings.filter(({ rule }) => rule !== NO_VERDICT);
    results.errors = results.errors.concat(
      errors,
      general.map((message) => ({ file: this.module.label, message })),
    );
    // Ignores of its rules would otherwise be called unused.
    if (errors.length + general.length > 0) results.rules.clear();
    return results;
  }
}
