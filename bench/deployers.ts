/**
 * Whether the time to check releases and Applications grows in step with their number. It starts Helm for each.
 *
 *   npm run bench:deployers -- [FEW]   compares FEW, by default 500, with ten times as many
 */
import { join } from "node:path";
import { OBJECTS_OF_A_CHART, writeDeployers } from "./generated-deployers.ts";
import { inEmptyFolder, type MeasuredRun, measuredRun } from "./measured-run.ts";

const FEW = Number(process.argv[2] ?? 500);
const HIGHEST_RATIO = 11;
const MOST_MEGABYTES = 1024;

/** Gives a run with an empty cache, and one with a warm cache. */
function runsOn(count: number): MeasuredRun[] {
  return inEmptyFolder((home) => {
    const root = join(home, "repository");
    writeDeployers(root, count);
    const check = (): MeasuredRun => {
      const run = measuredRun(["check", "--format", "json"], root, home);
      const { summary, errors } = JSON.parse(run.stdout);
      if (errors.length > 0 || summary.objects < count * (1 + OBJECTS_OF_A_CHART))
        throw new Error(`not all was rendered: ${JSON.stringify([summary, errors[0]])}`);
      return run;
    };
    return [check(), check()];
  });
}

const [few, many] = [runsOn(FEW), runsOn(10 * FEW)];
const rows = ["empty", "warm"].map((cache, index) => {
  const [small, large] = [few[index], many[index]] as [MeasuredRun, MeasuredRun];
  const processorMs = ({ ownMs, programsMs }: MeasuredRun): number => ownMs + programsMs;
  return {
    cache,
    [`ms for ${FEW}`]: Math.round(small.ms),
    [`ms for ${10 * FEW}`]: Math.round(large.ms),
    ratio: Number((large.ms / small.ms).toFixed(1)),
    "ratio of CPU": Number((processorMs(large) / processorMs(small)).toFixed(1)),
    MiB: Math.round(large.megabytes),
  };
});
console.table(rows);
process.exitCode = rows.some(({ ratio, MiB }) => ratio > HIGHEST_RATIO || MiB > MOST_MEGABYTES) ? 1 : 0;
