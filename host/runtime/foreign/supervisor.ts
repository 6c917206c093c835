/** Reads the input with a module of the pack, for a module that is not trusted to finish. */
import { type CheckOptions, type ConfiguredPolicy, checkWith } from "../../check/check-set.ts";
import type { Results } from "../../check/results.ts";
import type { Input, InputSet } from "../../input/inputs.ts";
import { Checker, type Span } from "../checker.ts";
import type { PolicyModule } from "../module.ts";
import { type Failures, NO_VERDICT } from "./failures.ts";

/** Of an object that starts at `position`: its first key, where other findings about a whole object are put too. */
export function headOf(bytes: Uint8Array, position: number): Span {
  const [whole = "", before = ""] =
    /^([{\s]*)["']?\w*["']?/.exec(Buffer.from(bytes.subarray(position, position + 256)).toString("latin1")) ?? [];
  return { start: position + before.length, end: position + whole.length };
}

export abstract class Supervisor extends Checker {
  override readonly module: PolicyModule;
  /** Why the module cannot be run at all, going on from "it". */
  protected breakdown: string | undefined;
  /** Whether the input that is being added is only there to answer questions. */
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

  /** As `checkWith`, with the module's failures among the errors. */
  async supervise(policy: ConfiguredPolicy, sets: InputSet[], options: CheckOptions): Promise<Results> {
    const watched = (input: Input): Input => {
      const read = (): Buffer => {
        this.isBackground = input.rendered !== undefined && input.rendered.identity === undefined;
        return input.read();
      };
      return { ...input, read };
    };
    const results = await checkWith(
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
