import type { Arguments, Flag } from "../../cli/command.ts";
import { UserError } from "../../errors.ts";
import type { Setup } from "../setup.ts";

export const BASELINE_FLAGS: Record<string, Flag> = {
  baseline: { value: "FILE", description: "Known findings, which are hidden and do not fail" },
  "no-baseline": { description: "Do without the baseline that wardpack.yaml names" },
  "write-baseline": { value: "FILE", description: "Record the findings as known, and pass" },
  "prune-baseline": { description: "Drop the baseline's stale entries, and add none" },
  "strict-ignores": { description: "Fail on stale entries, and on ignores that are unused, invalid or unexplained" },
};

export interface BaselineChoice {
  file: string;
  action: "read" | "prune" | "write";
}

export function baselineChoice(given: Arguments, { config, isAdmission }: Setup): BaselineChoice | undefined {
  const changing = ["write-baseline", "prune-baseline"].filter((flag) => given.has(flag));
  for (const [flag, rivals] of [
    ["write-baseline", ["prune-baseline", "admission", "diff"]],
    ["prune-baseline", ["no-baseline", "admission", "diff"]],
    ["baseline", ["no-baseline"]],
  ] as const) {
    const rival = given.has(flag) && rivals.find((other) => given.has(other));
    if (rival) throw new UserError(`--${flag} and --${rival} cannot be given together`);
  }
  const written = given.get("write-baseline");
  const file = written ?? given.get("baseline") ?? config.baseline;
  if (file === "-") throw new UserError("a baseline must be a file, not -");
  if (file === undefined && changing.length > 0)
    throw new UserError('--prune-baseline needs a baseline: give --baseline, or set "baseline" in wardpack.yaml');
  if (written !== undefined) return { file: written, action: "write" };
  if (file === undefined || isAdmission || given.has("no-baseline")) return undefined;
  return { file, action: given.has("prune-baseline") ? "prune" : "read" };
}
