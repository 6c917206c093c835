/** Runs tools on one folder, turn by turn, by the clock. */
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "../median.ts";
import type { Tool } from "./tools.ts";

export const TIME_LIMIT_MS = 100_000;
/** A tool that takes longer than this runs once. */
const SLOW_MS = 8_000;

export interface Result {
  tool: Tool;
  /** The median, or the time limit. */
  ms: number;
  /** Undefined past the time limit. */
  objects?: number;
}

/** The report goes to a file, so that no reader of a pipe is timed. */
function runOnce(program: string, args: string[], scratch: string): { ms: number; report?: () => string } {
  const file = join(scratch, "report");
  const output = openSync(file, "w");
  // NODE_EXTRA_CA_CERTS, for one, would add to every start of Node.
  const env = { PATH: process.env.PATH, HOME: scratch, KUBECONFIG: join(scratch, "none") };
  const start = performance.now();
  const { error } = spawnSync(program, args, {
    cwd: scratch,
    env,
    stdio: ["ignore", output, "ignore"],
    timeout: TIME_LIMIT_MS,
  });
  const ms = performance.now() - start;
  closeSync(output);
  if (error && ms < TIME_LIMIT_MS) throw error;
  return error ? { ms: TIME_LIMIT_MS } : { ms, report: () => readFileSync(file, "utf8") };
}

/** The first round counts the objects and warms the caches, and is timed only for a slow tool. */
export function race(tools: Tool[], folder: string, rounds: number, scratch: string): Result[] {
  const entrants = tools.map((tool) => {
    const first = runOnce(tool.program, tool.args(folder), scratch);
    const counting =
      first.report && tool.countingArgs ? runOnce(tool.program, tool.countingArgs(folder, scratch), scratch) : first;
    const isSlow = first.ms > SLOW_MS;
    return { tool, isSlow, objects: counting.report && tool.count(counting.report()), times: isSlow ? [first.ms] : [] };
  });
  for (let round = 0; round < rounds; round++) {
    for (const { tool, isSlow, times } of entrants)
      if (!isSlow) times.push(runOnce(tool.program, tool.args(folder), scratch).ms);
  }
  return entrants.map(({ tool, objects, times }) => ({ tool, objects, ms: median(times) }));
}

/** In MiB. Node tells its own at exit. */
export function peakMemory(tool: Tool, folder: string): number {
  const teller = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';
  const { stderr } = spawnSync(tool.program, ["--import", teller, ...tool.args(folder)], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  return Math.round(Number(/peak (\d+)/.exec(stderr.toString())?.[1]) / 1024);
}
