/** Reads the input with a module of the pack, for a module that is not trusted to finish. */

import { type Input, type InputSet, isAskedAbout } from "../model/input.ts";
import type { Reading, Span } from "../model/records.ts";
import type { Results } from "../model/results.ts";
import { type EvaluationOptions, type Evaluator, evaluateWith, type ModuleSettings } from "../pipeline/evaluate.ts";
import { Checker } from "../runtime/checker.ts";
import type { PolicyModule } from "../runtime/module.ts";
import { type Failures, NO_VERDICT } from "./failures.ts";

/** Of an object that starts at `position`: its first key, where other findings about a whole object are put too. */
export function headOf(bytes: Uint8Array, position: number): Span {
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
  protected abstract failures: Failures;

  /** `subject` is how messages call `module`. */
  constructor(
    module: PolicyModule,
    pack: PolicyModule,
    protected readonly subject: string,
  ) {
    super(pack);
    this.module = module;
  }

  override addContext(source: number, bytes: Uint8Array): Reading {
    return this.add(source, bytes);
  }

  /** The module's failures are among the errors. */
  async evaluate(policy: ModuleSettings, sets: InputSet[], options: EvaluationOptions): Promise<Results> {
    const watched = (input: Input): Input => {
      const read = (): Buffer => {
        this.isBackground = !isAskedAbout(input);
        return input.read();
      };
      return { ...input, read };
    };
    const results = await evaluateWith(
      this,
      policy,
      sets.map((set) => set.map(watched)),
      options,
    );
    const errors = results.findings.flatMap(({ rule, file, line, column, message }) =>
      rule === NO_VERDICT ? [{ file, line, column, message }] : [],
    );
    const general = this.breakdown ? [`${this.subject} checked nothing: it ${this.breakdown}`] : this.failures.rest();
    results.findings = results.findings.filter(({ rule }) => rule !== NO_VERDICT);
    results.errors = [
      ...results.errors,
      ...errors,
      ...general.map((message) => ({ file: this.module.label, message })),
    ];
    // Or else ignores of its rules would be called unused.
    if (errors.length + general.length > 0) results.rules.clear();
    return results;
  }
}
