import type { InputSet } from "../check/inputs.ts";
import type { Results } from "../check/results.ts";
import type { Setup } from "../check/setup.ts";
import type { Arguments } from "../cli/command.ts";

export interface FixRun {
  given: Arguments;
  setup: Setup;
  sets: InputSet[];
  /** Checks the sets, which may hold edited texts, and leaves out what is ignored. */
  check(sets: InputSet[]): Promise<Results>;
  /** Writes the reports, and gives the exit status. */
  report(results: Results): Promise<number>;
}

/** Gives the exit status. */
export async function checkAndFix({ sets, check, report }: FixRun): Promise<number> {
  return report(await check(sets));
}
