/**
 * Times `check` on a Git checkout with an empty cache of renderings, and again after one file has changed.
 *
 *   npm run bench:rendering -- FOLDER FILE   FILE lies in FOLDER, gets a comment for the second run, and is then put back
 *
 * Nothing is fetched, so map remote charts under `repositories`. It needs Linux, which tells the time of child processes.
 */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { COMMAND } from "./command.ts";
import { median } from "./median.ts";

const TURNS = 3;
const TICK_MS = 10;
const TELLER = `data:text/javascript,import{readFileSync as r}from"node:fs";process.on("exit",()=>console.error("stat",r("/proc/self/stat","utf8")))`;

const [folder, name] = process.argv.slice(2);
if (!folder || !name) throw new Error("name a checkout, and a YAML file in it");
const file = join(folder, name);

/** `programsMs` is the processor time of Helm and Kustomize, spread over all cores. */
function check(cache: string): { ms: number; programsMs: number } {
  const start = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, ["--import", TELLER, COMMAND, "check", "--format", "json"], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: cache, WARDPACK_CACHE: cache },
    maxBuffer: 2 ** 30,
  });
  const ms = performance.now() - start;
  if (!(JSON.parse(stdout.toString()).summary.objects > 0)) throw new Error("the run saw no object");
  const fields = /^stat .*\) (.*)/m.exec(stderr.toString())?.[1]?.split(" ") ?? [];
  return { ms, programsMs: ((Number(fields[13]) + Number(fields[14])) * TICK_MS) / availableParallelism() };
}

const original = readFileSync(file);
const turns = Array.from({ length: TURNS }, () => {
  const cache = mkdtempSync(join(tmpdir(), "wardpack-bench-"));
  try {
    const first = check(cache);
    writeFileSync(file, `${original}\n# changed\n`);
    return { ...first, secondMs: check(cache).ms };
  } finally {
    writeFileSync(file, original);
    rmSync(cache, { recursive: true, force: true });
  }
});
const [first = 0, programs = 0, second = 0] = (["ms", "programsMs", "secondMs"] as const).map((key) =>
  median(turns.map((turn) => turn[key])),
);
console.log(`first run: ${first.toFixed(0)} ms, ${(first / programs).toFixed(2)} times its programs, for at most 1.3`);
console.log(`second run: ${second.toFixed(0)} ms, ${(second / first).toFixed(2)} of the first, for at most 0.2`);
process.exitCode = first <= 1.3 * programs && second <= first / 5 ? 0 : 1;
