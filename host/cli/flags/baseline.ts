import type { BaselineOptions } from "../../pipeline/options.ts";
import { UserError } from "../../util/errors.ts";
import { STANDARD_INPUT } from "../../workspace/workspace.ts";
import type { Arguments, Flag } from "./command.ts";

export const BASELINE_FLAGS: Record<string, Flag> = {
  baseline: { value: "FILE", description: "Known findings, which are hidden and do not fail" },
  "no-baseline": { description: "Do without the baseline that wardpack.yaml names" },
  "write-baseline": { value: "FILE", description: "Record the findings as known, and pass" },
  "prune-baseline": { description: "Drop the baseline's stale entries, and add none" },
  "strict-ignores": { description: "Fail on stale entries, and on ignores that are unused, invalid or unexplained" },
};

export function baselineOptionsIn(given: Arguments): BaselineOptions {
  for (const [flag, rivals] of [
    ["write-baseline", ["prune-baseline", "admission", "diff", "base"]],
    ["prune-baseline", ["no-baseline", "admission", "diff"]],
    ["baseline", ["no-baseline"]],
  ] as const) {
    const rival = given.has(flag) && rivals.find((other) => given.has(other));
    if (rival) throw new UserError(`--${flag} and --${rival} cannot be given together`);
  }
  const file = given.get("write-baseline") ?? given.get("baseline");
  if (file === STANDARD_INPUT) throw new UserError("a baseline must be a file, not -");
  if (given.has("write-baseline")) return { file, action: "write" };
  return { file, action: given.has("no-baseline") ? "none" : given.has("prune-baseline") ? "prune" : "read" };
}
