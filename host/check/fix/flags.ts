import type { Arguments, Flag } from "../../cli/command.ts";

export const FIX_FLAGS: Record<string, Flag> = {
  fix: { description: "Apply the safe fixes to the files, and report what is left" },
  "unsafe-fixes": { description: "With --fix or --diff, include the fixes that may change how a workload runs" },
  diff: { description: "Print the fixes as a patch and write nothing; fail if there are any" },
};

export function wantsFixes(given: Arguments): boolean {
  return given.has("fix") || given.has("diff");
}
