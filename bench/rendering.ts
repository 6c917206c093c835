/**
 * Times `check` on a Git checkout with an empty cache of renderings, and again after each of several edits.
 *
 *   npm run bench:rendering -- FOLDER [FILE OLD NEW]…
 *
 * Each FILE lies in FOLDER. It gets a comment for one run, has the text OLD replaced with NEW for another, and is then put
 * back. Nothing is fetched, so map remote charts under `repositories`.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { inEmptyFolder, type MeasuredRun, measuredRun } from "./measured-run.ts";
import { median } from "./median.ts";

const TURNS = 3;
const FIRST = "empty cache";
const HIGHEST_OVERHEAD = 1.3;
const HIGHEST_SHARE = 0.2;

const [folder, ...words] = process.argv.slice(2);
if (!folder || words.length % 3 !== 0) throw new Error("name a checkout, and for each edit a file and two texts");

const edits = Array.from({ length: words.length / 3 }, (_, index) => words.slice(index * 3)).flatMap(
  ([name = "", old = "", replacement = ""]) => {
    const file = join(folder, name);
    const original = readFileSync(file, "utf8");
    if (!original.includes(old)) throw new Error(`${name} does not hold "${old}"`);
    return [
      { label: `a comment in ${name}`, file, original, text: `${original}\n# changed\n` },
      { label: `a value in ${name}`, file, original, text: original.replace(old, () => replacement) },
    ];
  },
);

function check(home: string, env?: NodeJS.ProcessEnv): MeasuredRun {
  const run = measuredRun(["check", "--format", "json"], folder as string, home, env);
  if (!(JSON.parse(run.stdout).summary.objects > 0)) throw new Error("the run saw no object");
  return run;
}

function turn(home: string): Map<string, MeasuredRun> {
  const [first, again] = [check(home), check(home)];
  if (again.stdout !== first.stdout) throw new Error("the cache has changed the report");
  const runs = new Map([[FIRST, first]]).set("no change", again);
  for (const { label, file, original, text } of edits) {
    try {
      writeFileSync(file, text);
      runs.set(label, check(home));
    } finally {
      writeFileSync(file, original);
    }
  }
  return runs;
}

const turns = Array.from({ length: TURNS }, () => inEmptyFolder(turn));
const medianOf = (label: string, key: "ms" | "ownMs" | "programsMs"): number =>
  Math.round(median(turns.map((runs) => (runs.get(label) as MeasuredRun)[key])));
const firstMs = medianOf(FIRST, "ms");
const rows = [FIRST, "no change", ...edits.map(({ label }) => label)].map((run) => ({
  run,
  ms: medianOf(run, "ms"),
  "of the first": Number((medianOf(run, "ms") / firstMs).toFixed(2)),
  "own CPU ms": medianOf(run, "ownMs"),
  "programs' CPU ms": medianOf(run, "programsMs"),
}));
console.table(rows);

const overheadOver = (programsMs: number): number => firstMs / (programsMs / availableParallelism());
const overhead = overheadOver(medianOf(FIRST, "programsMs"));
const untuned = inEmptyFolder((home) => check(home, { GOGC: "100", GOMEMLIMIT: "off" }));
console.log(`The first run takes ${overhead.toFixed(2)} times what its programs alone take on all cores.`);
console.log(`It takes ${overheadOver(untuned.programsMs).toFixed(2)} times what they take with Go's default settings.`);
const isSlow = overhead > HIGHEST_OVERHEAD || rows.slice(1).some(({ ms }) => ms > firstMs * HIGHEST_SHARE);
process.exitCode = isSlow ? 1 : 0;
