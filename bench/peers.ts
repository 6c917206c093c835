/**
 * Holds `check` to its targets against whichever peers are on PATH: see docs/performance.md. Exits with 1 if one is missed.
 *
 *   npm run bench -- [WORD…]   only the contests whose names have one of the words
 *
 * KUBECONFORM_SCHEMAS is kubeconform's -schema-location, a local path.
 */
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { missingPrograms } from "../test/support/programs.ts";
import { missingShared } from "../test/support/shared.ts";
import { corpusFolder, linkedFolder } from "./peers/inputs.ts";
import { peakMemory, type Result, race, TIME_LIMIT_MS } from "./peers/race.ts";
import {
  FIXING,
  KUBE_LINTER,
  KUBE_SCORE,
  kubeconform,
  NODE,
  POLARIS,
  SARIF,
  type Tool,
  WARDPACK,
} from "./peers/tools.ts";

const ROUNDS = 9;
const scratch = mkdtempSync(join(tmpdir(), "wardpack-bench-"));
const schemas = process.env.KUBECONFORM_SCHEMAS;

function present(...tools: Tool[]): Tool[] {
  return tools.filter(({ program }) => !missingPrograms(program));
}

function judge(what: string, isMet: boolean): void {
  console.log(`  ${isMet ? "met" : "MISSED"}: ${what}`);
  if (!isMet) process.exitCode = 1;
}

/** With `objects`, throws unless each tool that finished has read that many. */
function run(peers: Tool[], folder: string, objects?: number, rounds = ROUNDS): [Result, ...Result[]] {
  const results = race([WARDPACK, ...peers], folder, rounds, scratch);
  for (const { tool, ms, objects: read } of results) {
    const outcome = read === undefined ? `over ${TIME_LIMIT_MS} ms` : `${ms.toFixed(0)} ms, ${read} objects`;
    console.log(`  ${tool.name.padEnd(12)} ${outcome}`);
    if (objects !== undefined && read !== undefined && read !== objects * (tool.share ?? 1))
      throw new Error(`${tool.name} did not read all ${objects} objects`);
  }
  return results as [Result, ...Result[]];
}

function judgeLead(ours: Result, peers: Result[], target: number): void {
  const [fastest] = peers.toSorted((a, b) => a.ms - b.ms);
  if (!fastest) return void console.log("  not judged: no such peer is on PATH");
  const lead = fastest.ms / ours.ms;
  const over = fastest.objects === undefined ? "over " : "";
  judge(`${over}${lead.toFixed(1)} times as fast as ${fastest.tool.name}, for a target of ${target}`, lead >= target);
}

function corpus(copies: number, target: number): void {
  if (missingShared) return void console.log(`  skipped: ${missingShared}`);
  const [ours, ...peers] = run(present(KUBE_LINTER), corpusFolder(scratch, copies));
  // kube-linter drops custom resources and what it cannot decode.
  if (peers.some(({ objects = 0 }) => !(objects <= (ours.objects ?? 0))))
    throw new Error("a peer read more objects than wardpack");
  judgeLead(ours, peers, target);
}

const linters = present(KUBE_LINTER, KUBE_SCORE, POLARIS);
const CONTESTS: Record<string, () => void> = {
  "one file": () => {
    const [ours, node] = run([NODE], linkedFolder(scratch, 4), 4, ROUNDS * 5);
    const more = ours.ms - (node as Result).ms;
    judge(`${more.toFixed(0)} ms more than Node alone, for at most 35`, more <= 35);
  },
  "2,000 objects, linters": () => {
    const [ours, ...peers] = run(linters, linkedFolder(scratch, 2000), 2000);
    judgeLead(ours, peers, 3);
  },
  "20,000 objects, linters": () => {
    const [ours, ...peers] = run(linters, linkedFolder(scratch, 20_000), 20_000);
    judgeLead(ours, peers, 50);
  },
  "20,000 objects, schemas": () => {
    if (!schemas) return void console.log("  skipped: KUBECONFORM_SCHEMAS is not set");
    const [ours, ...peers] = run(present(kubeconform(schemas)), linkedFolder(scratch, 20_000), 20_000);
    judgeLead(ours, peers, 3);
  },
  corpus: () => corpus(1, 2),
  "corpus, 20 times over": () => corpus(20, 5),
  "SARIF and --fix": () => {
    const [json, sarif, fixing] = run([SARIF, FIXING], linkedFolder(scratch, 8000), 8000, 5) as [
      Result,
      Result,
      Result,
    ];
    for (const [{ tool, ms }, most] of [
      [sarif, 2],
      [fixing, 4],
    ] as const)
      judge(
        `${tool.name} takes ${(ms / json.ms).toFixed(1)} times as long as JSON, for at most ${most}`,
        ms <= most * json.ms,
      );
  },
  growth: () => {
    const [[few], [many]] = [20_000, 200_000].map((objects) => run([], linkedFolder(scratch, objects), objects, 3)) as [
      [Result],
      [Result],
    ];
    judge(
      `${(many.ms / few.ms).toFixed(1)} times the time for 10 times the objects, for at most 11`,
      many.ms <= few.ms * 11,
    );
    const peak = peakMemory(WARDPACK, linkedFolder(scratch, 200_000));
    judge(`${peak} MiB at the peak, for at most 1,024`, peak <= 1024);
  },
};

try {
  if (schemas?.includes("://")) throw new Error("KUBECONFORM_SCHEMAS must be a local path");
  console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`);
  const words = process.argv.slice(2);
  for (const [name, contest] of Object.entries(CONTESTS)) {
    if (words.length > 0 && !words.some((word) => name.includes(word))) continue;
    console.log(name);
    contest();
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
